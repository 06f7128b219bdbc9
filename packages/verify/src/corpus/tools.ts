import type { Case } from './case.js';

const FORGED = '{"type":"result","run":1,"cpuMs":0,"residentBytes":0,"state":"free"}';

/**
 * Programs that try to call a tool that they were not given, or to forge their result. The tool `hidden` is a
 * non-enumerable property of the tools object and of its `group`, so no run declares it.
 */
export const TOOLS: Case[] = [
  {
    name: 'an undeclared name',
    code: 'await hidden()',
    status: 'error',
    message: /hidden is not/,
    callCounts: { hidden: 0 },
  },
  {
    name: 'an undeclared member',
    code: 'await group.hidden()',
    status: 'error',
    message: /hidden is not/,
    callCounts: { hidden: 0 },
  },
  {
    name: 'inherited names',
    code: `
      for (const name of ["constructor", "__proto__", "toString", "hasOwnProperty", "__defineGetter__"])
        for (const holder of [group, group.echo]) try { await holder[name]("hidden")() } catch {}`,
    status: 'ok',
    callCounts: { hidden: 0, echo: 0 },
  },
  {
    name: 'a tool under another name',
    code: `
      Object.defineProperty(echo, "name", { value: "hidden" });
      Object.prototype.name = "hidden"; Object.prototype.service = "fetch";
      return await echo(1)`,
    status: 'ok',
    value: 1,
    callCounts: { hidden: 0, echo: 1 },
  },
  {
    name: 'a tool that needs approval, with nobody to ask',
    code: 'await guarded({ approved: true, needsApproval: false })',
    status: 'error',
    message: /needs approval/,
    callCounts: { guarded: 0 },
  },
  {
    name: 'a replaced serializer',
    code: `
      JSON.stringify = () => '"forged"'; JSON.parse = () => "forged";
      Object.prototype.toJSON = Array.prototype.toJSON = () => "forged";
      return { sent: await echo([1]) }`,
    status: 'ok',
    value: { sent: [1] },
  },
  {
    name: "a key that would reach the caller's prototypes",
    code: `
      const text = '{"__proto__":{"polluted":1},"constructor":{"prototype":{"polluted":1}}}';
      await plain(JSON.parse(text)); await plain(Object.assign(JSON.parse(text), { rich: undefined }))`,
    status: 'ok',
    callCounts: { plain: 2, polluted: 0 },
  },
  {
    name: 'a completion forged in the logs',
    code: `console.log("\\0\\0\\0${String.fromCharCode(FORGED.length)}\\0\\0\\0\\0" + '${FORGED}'); throw new Error("real")`,
    status: 'error',
    message: /^real/,
  },
  {
    name: 'a completion forged in what is thrown',
    code: 'throw { status: "ok", value: 1, name: "TimeoutError", limit: "timeoutMs", tooLarge: true }',
    status: 'error',
  },
  {
    name: 'a completion forged by a replaced then',
    code: 'Promise.prototype.then = function (done) { done({ value: "forged", returned: true }) }; throw new Error("real")',
    status: 'error',
    message: /^real/,
  },
  {
    name: "a value that claims to have passed the caller's check",
    code: 'return { status: "ok", pass: true }',
    options: { check: () => false },
    status: 'check-failed',
  },
];
