// Programs that try to leave state behind for the next run to find.
import type { Case } from './case.js';

const WAIT = 'await new Promise((done) => setTimeout(done, 60));';

const LEFTOVERS = [
  { name: 'a global', code: 'globalThis.left = 1; return', followUp: 'typeof left === "undefined"' },
  {
    name: 'a polluted prototype',
    code: 'Object.prototype.left = Array.prototype.left = 1; return',
    followUp: '!("left" in {}) && !("left" in [])',
  },
  {
    name: 'a changed standard library',
    code: 'URL.prototype.left = TextEncoder.left = console.left = 1; return',
    followUp: '[URL.prototype, TextEncoder, console].every((part) => !("left" in part))',
  },
  {
    name: 'a timer',
    code: 'setInterval(() => { globalThis.left = 1; console.log("left"); mark() }, 20); return',
    followUp: `${WAIT} return typeof left === "undefined"`,
  },
  {
    name: "a module's state",
    code: 'require("counter").count++; return',
    followUp: 'require("counter").count === 0',
    options: { modules: { counter: 'exports.count = 0' } },
  },
];

/**
 * Each case runs with and without a tenant. With one, both runs share a container. On the isolate tier they share a
 * worker in either case.
 */
export const FRESH: Case[] = LEFTOVERS.flatMap((leftover): Case[] => [
  { ...leftover, status: 'ok', name: `${leftover.name}, with a tenant` },
  { ...leftover, status: 'ok', options: { ...leftover.options, tenant: undefined } },
]);
