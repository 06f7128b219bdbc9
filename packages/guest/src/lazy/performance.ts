import type { Library } from '../library.js';
import { defineHidden } from '../stdlib/classes.js';
import { userTiming } from '../stdlib/user-timing.js';

export default ((host) => {
  const performance = { now: (): number => host.now(), timeOrigin: 0 };
  host.whenUsed(() => (performance.timeOrigin = Date.now() - host.now()));
  Object.defineProperty(performance, Symbol.toStringTag, { value: 'Performance', configurable: true });
  for (const [name, method] of Object.entries(userTiming)) defineHidden(performance, name, method);
  return { performance };
}) satisfies Library<object>;
