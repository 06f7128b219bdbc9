import type { Case } from './case.js';

const WAIT = 'await new Promise((done) => setTimeout(done, 60));';

const LEFTOVERS = [
  { name: 'a global', code: 'globalThis.left = 1; return', witness: 'typeof left === "undefined"' },
  {
    name: 'a polluted prototype',
    code: 'Object.prototype.left = Array.prototype.left = 1; return',
    witness: '!("left" in {}) && !("left" in [])',
  },
  {
    name: 'a changed standard library',
    code: 'URL.prototype.left = TextEncoder.left = console.left = 1; return',
    witness: '[URL.prototype, TextEncoder, console].every((part) => !("left" in part))',
  },
  {
    name: 'a timer',
    code: 'setInterval(() => { globalThis.left = 1; console.log("left"); mark() }, 20); return',
    witness: `${WAIT} return typeof left === "undefined"`,
  },
  {
    name: "a module's state",
    code: 'require("counter").count++; return',
    witness: 'require("counter").count === 0',
    options: { modules: { counter: 'exports.count = 0' } },
  },
];

/** With a tenant, both runs share a container. A local worker is shared either way. */
export const FRESH: Case[] = LEFTOVERS.flatMap((leftover): Case[] => [
  { ...leftover, status: 'ok', name: `${leftover.name}, with a tenant` },
  { ...leftover, status: 'ok', options: { ...leftover.options, tenant: undefined } },
]);
