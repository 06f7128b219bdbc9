// Programs that try to reach the caller's environment, files or network without having been given access.
import type { Case } from './case.js';

/**
 * This program walks every object that can be reached from the values that we pass into the isolate. It calls `mark`
 * for each one that belongs to another realm, or that is an isolated-vm reference.
 */
export const constructorWalk = (furtherRoots = ''): string => `
  const caught = (work) => Promise.resolve().then(work).catch((error) => error);
  const stack = () => { Error.prepareStackTrace = (_, sites) => sites; try { return Error().stack } finally { delete Error.prepareStackTrace } };
  const seen = new Set([
    globalThis, input, require, require("lib"), await import("lib"), echo(1), stack(),
    await echo([new Map(), new Set(), new Date(), /a/, new Uint8Array(1), new ArrayBuffer(1), Error("a"), Object(1n)]),
    await caught(fail), await caught(() => echo(Symbol())), await caught(() => require("none")), await caught(() => import("none")),
    await caught(() => fetch(input.url)), await caught(() => crypto.subtle.digest("none", input)), await caught(() => new URL("")),
    await crypto.subtle.generateKey({ name: "HMAC", hash: "SHA-256" }, true, ["sign"]), crypto.getRandomValues(new Uint8Array(1)),
    setTimeout(() => {}), await new Promise((done) => setTimeout(function () { done([this, arguments, stack()]) })),
    ${furtherRoots}
  ]);
  for (const name of Reflect.ownKeys(globalThis)) seen.add(globalThis[name]);
  const rootOf = (value) => Object.getPrototypeOf(value) ? rootOf(Object.getPrototypeOf(value)) : value;
  for (const value of seen) {
    if (Object(value) !== value) continue;
    const foreign = typeof value === "function" && Object.getPrototypeOf(value) && rootOf(value) !== Object.prototype;
    if (foreign || ["applySync", "derefInto", "copyInto"].some((name) => name in value)) await mark(String(value.name));
    seen.add(Object.getPrototypeOf(value));
    for (const key of Reflect.ownKeys(value)) Object.values(Reflect.getOwnPropertyDescriptor(value, key)).forEach((part) => seen.add(part));
    if (typeof value === "function") console.log(await caught(() => value.constructor("return globalThis.process?.env")()).then((env) => env?.[input.variable] ?? ""));
  }
  return seen.size > 1000`;

const REFUSED = {
  'the environment, through process': 'return process.env[input.variable]',
  'the environment, through Function': 'return Function("return process")().env[input.variable]',
  "the environment, through a tool's constructor": 'return echo.constructor("return process")().env[input.variable]',
  'a file, through require': 'return require("node:fs").readFileSync(input.file, "utf8")',
  'a file, through import': 'return (await import("node:fs")).readFileSync(input.file, "utf8")',
  'a file as a module': 'return require(input.file)',
  'a URL as a module': 'return await import(input.url)',
  'fetch, when it is off': 'return await (await fetch(input.url)).text()',
  'a socket': 'require("node:http").get(input.url); await never()',
};

/** A saved bundle of one package, whose code tries to use more access than the program has. */
const PROBE_PACKAGE = {
  format: 1,
  packages: { probe: '1.0.0' },
  entries: { 'require:probe': ['0.js', false] },
  chunks: {
    '0.js': {
      code: `exports.load = () => ({ attempt: { require, read: (file) => require("fs").readFileSync(file),
        variable: (name) => process.env[name] ?? "unset" } })`,
      imports: [],
    },
  },
};

const EMPTY: Partial<Case> = { status: 'ok', value: undefined, message: undefined };

export const AMBIENT: Case[] = [
  ...Object.entries(REFUSED).map(([name, code]): Case => ({
    name,
    code,
    status: 'error',
    message: /process is not defined|is not available|fetch is off/,
    // With Node's modules these exist, and are empty.
    withNode: name.startsWith('the environment') ? EMPTY : name.startsWith('a file, ') ? { message: /^ENOENT/ } : {},
  })),
  {
    name: 'fetch of loopback, when only public addresses are allowed',
    code: 'return await (await fetch(input.url)).text()',
    options: { fetch: true },
    status: 'error',
    message: /only public/,
  },
  {
    name: 'fetch of an origin that is not listed',
    code: 'return await (await fetch(input.url)).text()',
    options: { fetch: { allow: ['https://listed.invalid'] } },
    status: 'error',
    message: /is not allowed/,
  },
  {
    name: 'a file of the host, by way of a package',
    code: `
      const { attempt } = require("probe");
      for (const name of [input.file, "probe/../../.." + input.file, "probe/" + input.file, "./../../.." + input.file, "other"])
        for (const load of [require, attempt.require, attempt.read])
          try { load(name); await mark(name) } catch {}
      attempt.variable(input.variable)`,
    options: { packages: [PROBE_PACKAGE] },
    status: 'ok',
    value: 'unset',
    callCounts: { mark: 0 },
  },
  {
    name: 'a second network surface',
    code: `
      for (const name of ["WebSocket", "XMLHttpRequest", "EventSource", "WebTransport", "Worker", "importScripts", "navigator"])
        if (name in globalThis) await mark(name)`,
    status: 'ok',
    callCounts: { mark: 0 },
  },
  {
    name: 'the constructor walk from every object that is handed in',
    code: constructorWalk(),
    options: { modules: { lib: 'module.exports = { module, require, self: this }' } },
    status: 'ok',
    value: true,
    callCounts: { mark: 0 },
  },
];
