import { createNodeIsolateDriver } from '@tanstack/ai-isolate-node';

const driver = createNodeIsolateDriver({ skipProbe: true });

/** @type {import('../workloads.mjs').Contender} */
export default async function run(code, tools) {
  const bindings = Object.entries(tools).map(([name, execute]) => [
    name,
    { name, description: '', inputSchema: {}, execute },
  ]);
  const context = await driver.createContext({ bindings: Object.fromEntries(bindings) });
  try {
    return (await context.execute(code.replaceAll('$', ''))).value;
  } finally {
    await context.dispose();
  }
}
