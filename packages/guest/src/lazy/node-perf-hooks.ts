import type { Library } from '../library.js';
import { unavailableMembers } from '../stdlib/node/errors.js';

const missing = unavailableMembers(
  'perf_hooks',
  'PerformanceObserver createHistogram monitorEventLoopDelay',
  'Use performance.now(), or performance.measure() and what it returns.',
);

export default (() => ({ perfHooks: { performance, ...missing } })) satisfies Library<object>;
