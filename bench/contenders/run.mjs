import { run, setMaxWorkers } from 'run';

// It refuses, instead of queueing, past its number of workers.
setMaxWorkers(8);

export default async (code, tools) =>
  (await run({ source: code.replaceAll('$', 'tools.'), hostFunctions: { tools } })).value;
