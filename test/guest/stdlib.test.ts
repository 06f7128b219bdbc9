import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { expect } from 'vitest';
import { GLOBALS } from '../../packages/guest/src/globals.js';
import { RESERVED_GLOBALS } from '../../packages/protocol/src/reserved.js';
import { onBothTiers } from '../support/sandbox.js';
import { prelude, programs } from './stdlib-programs.js';

const AsyncFunction = (async () => {}).constructor;

async function logsInNode(code) {
  const logs = [];
  const write = (chunk, _, done) => {
    logs.push(chunk.toString().slice(0, -1));
    return done();
  };
  await AsyncFunction('console', code)(new Console(new Writable({ write })));
  return logs;
}

const PINNED = `AbortController AbortSignal AggregateError Array ArrayBuffer AsyncDisposableStack BigInt BigInt64Array
  BigUint64Array Boolean Buffer CryptoKey CustomEvent DOMException DataView Date DisposableStack Error EvalError Event
  EventTarget FinalizationRegistry Float16Array Float32Array Float64Array Function Headers Infinity Int16Array Int32Array
  Int8Array Intl Iterator JSON Map Math NaN Number Object Promise Proxy RangeError ReadableStream ReferenceError Reflect
  RegExp Request Response Set String SuppressedError Symbol SyntaxError TextDecoder TextEncoder TransformStream TypeError
  URIError URL URLSearchParams Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet WritableStream
  atob btoa clearImmediate clearInterval clearTimeout console crypto decodeURI decodeURIComponent encodeURI
  encodeURIComponent escape eval fetch globalThis input isFinite isNaN parseFloat parseInt performance queueMicrotask
  setImmediate setInterval setTimeout structuredClone undefined unescape`.split(/\s+/);

onBothTiers(({ test, sandbox }) => {
  test('the globals are exactly these, also once all have loaded, and no tool may take their names', async () => {
    const code = `return { missing: input.filter((name) => !globalThis[name]), names: Reflect.ownKeys(globalThis).map(String).sort() }`;
    const { value } = await sandbox.run(code, { input: Object.keys(GLOBALS) });
    expect(value).toEqual({ missing: [], names: PINNED });
    const ofPrograms = ['require', 'module', 'exports', 'arguments', '__hardwall', '__proto__'];
    expect([...RESERVED_GLOBALS].sort()).toEqual([...PINNED, ...ofPrograms].sort());
  });

  test.for(Object.keys(programs))('%s: programs log what they log in Node, frozen or not', async (subject) => {
    for (const program of programs[subject]) {
      const expected = await logsInNode(prelude + program);
      for (const freezeIntrinsics of [false, true]) {
        const { error, logs } = await sandbox.run(prelude + program, { freezeIntrinsics });
        expect.soft({ error, logs: logs.map(({ text }) => text) }, program).toEqual({ logs: expected });
      }
    }
  });

  test('each console method has its level, and times are printed as Node prints them', async () => {
    const code = `for (const level of ['log', 'info', 'debug', 'warn', 'error']) console[level](level);
      console.assert(false); console.time('t'); console.timeLog('t', { a: 1 }); console.timeEnd('t'); console.timeEnd('t');
      console.trace('here')`;
    expect((await sandbox.run(code)).logs).toEqual([
      ...['log', 'info', 'debug', 'warn', 'error'].map((level) => ({ level, text: level })),
      { level: 'warn', text: 'Assertion failed' },
      { level: 'log', text: expect.stringMatching(/^t: [\d.]+m?s \{ a: 1 \}$/) },
      { level: 'log', text: expect.stringMatching(/^t: [\d.]+m?s$/) },
      { level: 'warn', text: "Warning: No such label 't' for console.timeEnd()" },
      { level: 'error', text: expect.stringMatching(/^Trace: here\n +at .*:3:\d+\)?$/) },
    ]);
  });

  test('a part still loads after the program has replaced the globals that it uses', async () => {
    const code = `for (const name of 'Map Set Object Array Reflect Symbol Uint8Array TextEncoder TextDecoder Buffer DOMException'.split(' '))
        globalThis[name] = null;
      console.log({ query: new URL('http://é.test/?a=é').searchParams }, structuredClone([1]), await new Response('é').text());
      try { atob('a') } catch (error) { console.log(error.name) }`;
    const { logs } = await sandbox.run(code);
    expect(logs.map(({ text }) => text)).toEqual([
      "{ query: URLSearchParams { 'a' => 'é' } } [ 1 ] é",
      'InvalidCharacterError',
    ]);
  });

  test('a long query is built in linear time', async () => {
    const code = `const url = new URL('http://a.test/'); for (let n = 0; n < 20_000; n++) url.searchParams.append('k', 'v');
      return url.search.length`;
    expect((await sandbox.run(code)).value).toBe(80_000);
  });

  test('megabytes become text without filling the isolate', async () => {
    const code = `const bytes = Buffer.alloc(1.5e6, 255);
      return [bytes.toString('hex'), bytes.toString('base64'), btoa('a'.repeat(1.5e6)), new TextDecoder('latin1').decode(bytes)]
        .map((text) => text.length)`;
    expect((await sandbox.run(code, { limits: { memoryMb: 32 } })).value).toEqual([3e6, 2e6, 2e6, 1.5e6]);
  });

  test('a Buffer crosses as bytes, and an object with private state is refused by name', async () => {
    expect((await sandbox.run(`Buffer.from('hi')`)).value).toStrictEqual(Uint8Array.of(104, 105));
    for (const [type, code] of Object.entries({
      URLSearchParams: `new URLSearchParams('a=1')`,
      Headers: `new Headers({ a: 1 })`,
      Response: `new Response('a')`,
      AbortSignal: `AbortSignal.abort()`,
      CryptoKey: `await crypto.subtle.generateKey('Ed25519', false, ['sign']).then((pair) => pair.privateKey)`,
    })) {
      const { error } = await sandbox.run(`return { it: ${code} }`);
      expect.soft(error?.message).toContain(`of type ${type} at it`);
    }
  });

  test("a listener's error fails the run, and a timeout signal does not keep it waiting", async () => {
    const throws = `const target = new EventTarget(); target.addEventListener('a', () => { throw new Error('boom') });
      target.dispatchEvent(new Event('a')); await new Promise((resolve) => setTimeout(resolve, 5000))`;
    expect(await sandbox.run(throws)).toMatchObject({ status: 'error', error: { message: 'boom' } });
    expect((await sandbox.run('const signal = AbortSignal.timeout(600_000)')).status).toBe('ok');
  });

  test('costly crypto is refused, and what a run left waiting does not delay the next', async () => {
    const derive = `const key = await crypto.subtle.importKey('raw', new Uint8Array(1), 'PBKDF2', false, ['deriveBits']);
      const derive = (iterations) => crypto.subtle.deriveBits({ name: 'PBKDF2', hash: 'SHA-256', salt: new Uint8Array(1), iterations }, key, 256);`;
    expect((await sandbox.run(`${derive} await derive(1e9)`)).error).toMatchObject({
      name: 'QuotaExceededError',
      line: 2,
    });

    await using context = await sandbox.context();
    await context.run(
      `${derive} for (let n = 0; n < 500; n++) derive(1e6); await new Promise((resolve) => setTimeout(resolve, 50)); return`,
    );
    expect((await context.run('return (await derive(1)).byteLength', { limits: { timeoutMs: 10_000 } })).value).toBe(
      32,
    );
  });

  test('the clock counts from the run, in UTC and en-US', async () => {
    const code = `const start = performance.now(); await new Promise((resolve) => setTimeout(resolve, 20));
      return { waited: performance.now() - start, ...Intl.DateTimeFormat().resolvedOptions() }`;
    const { value } = await sandbox.run(code);
    expect(value).toMatchObject({ timeZone: 'UTC', locale: 'en-US' });
    expect(value.waited).toBeGreaterThan(15);
  });
});
