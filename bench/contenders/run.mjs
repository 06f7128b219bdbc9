import { run, setMaxWorkers } from 'run';

// This library refuses runs beyond its number of workers. It does not queue them.
setMaxWorkers(8);

/** @type {import('../workloads.mjs').Contender} */
export default async (code, tools) => {
  const result = await run({ source: code.replaceAll('$', 'tools.'), hostFunctions: { tools } });
  return 'value' in result ? result.value : undefined;
};
