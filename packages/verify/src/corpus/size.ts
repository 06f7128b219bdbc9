// Programs that try to overload the caller with large values, many logs or many calls.
import type { Case } from './case.js';

const TOO_LARGE = {
  'a result past the bound': 'return "x".repeat(9e6)',
  'a result past the bound in bytes': 'return "語".repeat(3e6)',
  'an argument past the bound': 'await drop(new Uint8Array(9e6))',
  "a tool's result past the bound": 'await large(9e6)',
  'shared references that expand': 'let a = [1]; for (let n = 0; n < 40; n++) a = [a, a]; return a',
  'a sparse array that expands': 'await drop(Array(4e6))',
  'a pattern that is slow to compile': 'return RegExp("\\\\p{L}".repeat(500), "u")',
  'a short pattern that is slower still': 'return RegExp("\\\\p{RGI_Emoji}".repeat(20), "v")',
};

const list = (length: number, item: string): string => `Array.from({ length: ${length} }, (_, n) => ${item})`;

/** The values that are most expensive for the caller to decode. Each is just under the `payloadBytes` limit. */
const COSTLY = {
  'distinct keys': `Object.fromEntries(${list(440_000, '["k" + n.toString(36), 0]')})`,
  'objects of distinct shapes': list(290_000, '({ ["k" + n.toString(36)]: 0 })'),
  'a Map': `new Map(${list(410_000, '[n.toString(36), 0]')})`,
  'a Set': `new Set(${list(460_000, 'n.toString(36)')})`,
  'tagged values': 'Array(5e5).fill(undefined)',
  'scattered indices': list(1e5, 'JSON.parse(\'{"1000":-0}\')'),
  'short strings': list(1_150_000, 'n.toString(36)'),
  errors: list(14_000, 'Object.assign(Error(), { stack: "" })'),
  patterns: list(34_000, 'RegExp(n.toString(36).padStart(4))'),
  'Unicode patterns': list(230, 'RegExp("\\\\p{L}" + n, "iv")'),
  'emoji patterns': list(8, 'RegExp("\\\\p{RGI_Emoji}" + n, "iv")'),
  'typed arrays': list(50_000, 'new Uint8Array(1)'),
};

const withMoreMemory = { limits: { memoryMb: 384 } };

export const SIZE: Case[] = [
  ...Object.entries(TOO_LARGE).map(([name, code]): Case => ({
    name,
    code,
    status: 'output-too-large',
    limit: 'payloadBytes',
    callCounts: { drop: 0 },
  })),
  { name: 'a huge error', code: 'throw new Error("\\0".repeat(2e7))', status: 'error' },
  { name: 'a huge log', code: 'console.log("x".repeat(2e7))', status: 'ok', logsTruncated: true },
  {
    name: 'a flood of empty logs',
    once: true,
    code: 'for (let n = 0; n < 7e4; n++) console.log("")',
    status: 'ok',
    logsTruncated: true,
  },
  {
    name: 'a flood of small calls',
    once: true,
    code: 'await Promise.allSettled(Array.from({ length: 3000 }, () => drop()))',
    options: { limits: { toolCalls: 2000 } },
    status: 'error',
    limit: 'toolCalls',
  },
  {
    name: 'a flood of large replies',
    once: true,
    code: 'for (let n = 0; n < 128; n++) large(8e6); for (;;);',
    options: { limits: { cpuMs: 300 } },
    status: ['timeout', 'out-of-memory'],
  },
  {
    name: 'a flood of small arguments that expand',
    once: true,
    code: 'const holes = Array(1.6e6); for (let n = 0; n < 48; n++) keep(holes); return',
    options: withMoreMemory,
    status: 'ok',
  },
  {
    name: 'a flood of small arguments that are slow to decode',
    once: true,
    code: `await Promise.all(${list(80, 'RegExp("\\\\p{RGI_Emoji}".repeat(5) + n, "iv")')}.map((slow) => drop(slow)))`,
    status: 'ok',
    callCounts: { drop: 80 },
  },
  {
    name: 'a request past the bound',
    code: 'await fetch("https://a.invalid", { method: "POST", body: new Uint8Array(9e6) })',
    options: { fetch: () => new Response() },
    status: ['error', 'output-too-large'],
  },
  {
    name: 'a response past the bound',
    code: 'await fetch("https://a.invalid").catch((error) => error.code)',
    options: { fetch: () => new Response(new Blob(Array<Uint8Array>(9).fill(new Uint8Array(1e6)) as never).stream()) },
    status: 'ok',
    value: 'FETCH_TOO_LARGE',
  },
  {
    name: 'a flood of fetches',
    code: 'for (let n = 0; n < 300; n++) await fetch("https://a.invalid")',
    options: { fetch: () => new Response(), limits: { toolCalls: 50 } },
    status: 'error',
    limit: 'toolCalls',
  },
  ...Object.entries(COSTLY).map(([name, value]): Case => ({
    name: `the costliest value: ${name}`,
    once: true,
    code: `return ${value}`,
    options: withMoreMemory,
    status: 'ok',
  })),
];
