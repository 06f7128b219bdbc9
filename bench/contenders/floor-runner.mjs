// A minimal local runner, which shows the lower bound on a run's cost. It speaks lines of JSON, makes its isolate ahead
// of time, and has no checks or limits. With the argument `inline`, it runs the isolate on its main thread.

import ivm from 'isolated-vm';
import koffi from 'koffi';
import { availableParallelism } from 'node:os';
import { createInterface } from 'node:readline';

const inline = process.argv[2] === 'inline';
const CORE = `let resume;
  const tool = (name) => (n) => new Promise((resolve) => ((resume = resolve), $0(name, n)));
  Object.assign(globalThis, { next: tool('next'), rows: tool('rows') });
  return (line) => {
    const [code, reply] = JSON.parse(line);
    if (code) (0, eval)('(async () => {' + code + '\\n})()').then((value) => $0('value', value));
    else resume(reply);
  };`;

/** @type {ivm.Isolate | undefined} */
let isolate;
/** @type {ivm.Reference} */
let enter;
let used = false;
/** @type {NodeJS.Timeout | undefined} */
let renewal;

const polls = !inline && process.platform === 'linux' && availableParallelism() > 1;
const yieldCore = polls ? koffi.load(null).func('int sched_yield()') : undefined;
let pollUntil = 0;

/** As in Hardwall's runner, the main thread stays awake between calls, and gives way to any thread that has work. */
function poll() {
  if (performance.now() < pollUntil) setImmediate(poll);
  else pollUntil = 0;
  yieldCore?.();
}

function renew() {
  clearTimeout(renewal);
  used = false;
  isolate?.dispose();
  isolate = new ivm.Isolate({ memoryLimit: 128 });
  const tell = new ivm.Callback(
    /** @type {(key: string, value: unknown) => void} */
    (key, value) => {
      process.stdout.write(`${JSON.stringify({ [key]: value })}\n`);
      if (key === 'next' && polls) {
        if (pollUntil === 0) setImmediate(poll);
        pollUntil = performance.now() + 1;
      }
      if (key !== 'value') return;
      used = true;
      renewal = setTimeout(renew, 2);
    },
    inline ? {} : { ignored: true },
  );
  enter = isolate.createContextSync().evalClosureSync(CORE, [tell], { result: { reference: true } });
}

renew();
createInterface({ input: process.stdin }).on('line', (line) => {
  if (used) renew();
  enter[inline ? 'applySync' : 'applyIgnored'](undefined, [line]);
});
