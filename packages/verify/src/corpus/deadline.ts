// Programs that never end by themselves, and so must be stopped by a time limit.
import type { Case } from './case.js';

const ENDLESS_PROGRAMS = {
  'a spin': 'for (;;);',
  'a spin after an await': 'await echo(1); for (;;);',
  'a flood of microtasks': 'for (;;) await 0',
  'a tool that never answers': 'await never()',
  'an endless interval': 'setInterval(() => {}, 1)',
  'a pattern that backtracks': '/^(a+)+$/.test("a".repeat(64) + "b")',
  'a builtin that cannot be interrupted': 'Array.prototype.includes.call({ length: 2 ** 53 - 1 }, 1)',
  'a getter that spins as the answer is encoded': 'return { get a() { for (;;); } }',
  'a proxy that spins as the answer is encoded': 'return new Proxy({}, { ownKeys() { for (;;); } })',
  'a toJSON that spins as the answer is encoded': 'return Object.defineProperty({}, "toJSON", { get() { for (;;); } })',
  'an error whose message spins': 'throw { get message() { for (;;); } }',
  'a rejection whose message spins': 'Promise.reject({ get message() { for (;;); } }); await never()',
  'work that the runner does': `
    const key = await crypto.subtle.importKey("raw", new Uint8Array(8), "PBKDF2", false, ["deriveBits"]);
    for (;;) await crypto.subtle.deriveBits({ name: "PBKDF2", hash: "SHA-512", salt: new Uint8Array(8), iterations: 2e6 }, key, 512)`,
  'source that a parser takes for ever over': `let a: T = ${'<T>(a = '.repeat(60)}1${')'.repeat(60)}`,
};

export const DEADLINE: Case[] = [
  // The CPU limit is set high, so that only the caller's wall-clock timeout can end these programs.
  ...Object.entries(ENDLESS_PROGRAMS).map(([name, code]): Case => ({
    name,
    code,
    options: { limits: { timeoutMs: 250, cpuMs: 60_000 } },
    status: 'timeout',
    limit: 'timeoutMs',
  })),
  {
    name: 'a spin past cpuMs',
    code: 'for (;;);',
    options: { limits: { cpuMs: 50 } },
    status: 'timeout',
    limit: 'cpuMs',
  },
];
