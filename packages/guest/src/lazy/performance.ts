import type { Library } from '../library.js';

export default ((host) => {
  const performance = { now: (): number => host.now(), timeOrigin: Date.now() - host.now() };
  Object.defineProperty(performance, Symbol.toStringTag, { value: 'Performance', configurable: true });
  return { performance };
}) satisfies Library<object>;
