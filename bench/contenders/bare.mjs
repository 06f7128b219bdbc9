// isolated-vm in the caller's own process, with a new isolate for each run and no limit but memory.

import ivm from 'isolated-vm';

const INSTALL = `globalThis[$0] = (...args) =>
  $1.apply(undefined, args, { arguments: { copy: true }, result: { promise: true, copy: true } })`;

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
