// The `bare` contender uses isolated-vm in the caller's process, with a new isolate per run and only a memory limit.

import ivm from 'isolated-vm';

const INSTALL = `globalThis[$0] = (...args) =>
  $1.apply(undefined, args, { arguments: { copy: true }, result: { promise: true, copy: true } })`;

/** @type {import('../workloads.mjs').Contender} */
export default async function run(code, tools) {
  const isolate = new ivm.Isolate({ memoryLimit: 128 });
  try {
    const context = isolate.createContextSync();
    for (const [name, tool] of Object.entries(tools)) context.evalClosureSync(INSTALL, [name, new ivm.Reference(tool)]);
    return await context.eval(`(async () => {${code.replaceAll('$', '')}})()`, { promise: true, copy: true });
  } finally {
    isolate.dispose();
  }
}
