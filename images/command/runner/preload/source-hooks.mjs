// The module hooks of source.cjs, for a Node that lacks `module.registerHooks`.

let program;

export const initialize = (data) => void (program = data);

export const resolve = (url, context, next) => (url === program.url ? { url, shortCircuit: true } : next(url, context));

export const load = (url, context, next) =>
  url === program.url ? { format: 'module', source: program.source, shortCircuit: true } : next(url, context);
