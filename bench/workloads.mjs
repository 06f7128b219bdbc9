// The programs that every contender runs. `$` stands for whatever goes before a tool's name.

/** @typedef {Record<string, (n: number) => Promise<unknown>>} BenchTools */

/** @typedef {(code: string, tools: BenchTools) => Promise<unknown>} Contender Runs a program and returns its value. */

/**
 * @typedef {object} Workload
 * @property {string} title
 * @property {string} code
 * @property {string[]} [tools] The names of the tools that the code calls.
 * @property {unknown} answer
 * @property {number} samples
 * @property {number} [runs] How many runs make one sample.
 * @property {number} [concurrency]
 * @property {import('./report.mjs').ComparisonRow['target']} target
 * @property {boolean} [hasFloor] Whether the `floor` contender can run it.
 */

const ROWS = Array.from({ length: 5000 }, (_, id) => ({ id, name: `row ${id}`, open: id % 2 === 0 }));

/** @type {BenchTools} */
export const tools = {
  next: async (n) => n + 1,
  wait: (ms) => new Promise((resolve) => setTimeout(resolve, ms, ms)),
  rows: async () => ROWS,
};

/**
 * The workloads, by name.
 * @type {Record<string, Workload>}
 */
export const workloads = {
  trivial: {
    title: '`return 1 + 1`, 30 ms apart',
    code: 'return 1 + 1',
    answer: 2,
    samples: 200,
    target: ['bare', 0.4],
    hasFloor: true,
  },
  serial: {
    title: '200 tool calls, one after another',
    code: 'let n = 0; for (let i = 0; i < 200; i++) n = await $next(n); return n',
    tools: ['next'],
    answer: 200,
    samples: 40,
    target: ['run', 0.5],
    hasFloor: true,
  },
  parallel: {
    title: '20 tool calls of 20 ms under `Promise.all`',
    code: 'return (await Promise.all(Array.from({ length: 20 }, () => $wait(20)))).reduce((a, b) => a + b)',
    tools: ['wait'],
    answer: 400,
    samples: 30,
    target: ['bare', 1.1],
  },
  rows: {
    title: 'A tool returns 5,000 small rows',
    code: 'return (await $rows(0)).filter((row) => row.open).length',
    tools: ['rows'],
    answer: 2500,
    samples: 80,
    target: ['bare', 0.9],
    hasFloor: true,
  },
  sieve: {
    title: 'A sieve to two million',
    code: `const crossed = new Uint8Array(2e6); let primes = 0;
      for (let n = 2; n < 2e6; n++) if (!crossed[n]) { primes++; for (let k = n * n; k < 2e6; k += n) crossed[k] = 1 }
      return primes`,
    answer: 148_933,
    samples: 20,
    target: ['bare', 1.15],
  },
  throughput: {
    title: '600 trivial runs, four at a time',
    code: 'return 1 + 1',
    answer: 2,
    runs: 600,
    concurrency: 4,
    samples: 9,
    target: ['bare', 1],
    hasFloor: true,
  },
};
