import { execFile } from 'node:child_process';
import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { NODE_MODULES, UNAVAILABLE_NODE_MODULES } from '../../packages/protocol/src/node-modules.js';
import { onBothTiers } from '../support/sandbox.js';
import { scratchFolder } from '../support/scratch.js';
import { prelude, programs } from './node-programs.js';

const node = true;
const comparedTiers = new Set<string>();
const printed = new Map<string, string>();

async function printedByNode(code: string): Promise<string> {
  if (printed.has(code)) return printed.get(code)!;
  const cwd = join(realpathSync(scratchFolder()), 'work');
  mkdirSync(cwd);
  // The program removes its own file, so that it starts in an empty folder as a guest does.
  const start = `const require = process.getBuiltinModule('module').createRequire(import.meta.url);
    require('fs').rmSync(import.meta.filename); process.umask(0o022);`;
  writeFileSync(join(cwd, 'program.mjs'), start + code);
  const running = promisify(execFile)(process.execPath, ['program.mjs'], { cwd, env: {} });
  running.child.stdin!.end();
  printed.set(code, (await running).stdout.replace(/\n$/, ''));
  return printed.get(code)!;
}

const texts = ({ logs }) => logs.map(({ text }) => text);

onBothTiers(({ test, sandbox, trust }) => {
  // A daemon changes nothing inside the isolate, so these slower programs run once on each tier.
  const subjects = comparedTiers.has(trust) ? [] : Object.keys(programs);
  comparedTiers.add(trust);

  test.for(subjects)('%s: programs print what they print in Node', async (subject) => {
    for (const program of programs[subject]) {
      const expected = await printedByNode(prelude + program);
      // One tier has frozen intrinsics and the other does not, which covers both at no further cost.
      const result = await sandbox.run(prelude + program, { node, freezeIntrinsics: trust === 'semi-trusted' });
      expect.soft({ error: result.error, text: texts(result).join('\n') }).toEqual({ text: expected });
    }
  });

  test('each module has one copy, whatever the prefix and the way it is loaded', async () => {
    const code = `const broken = [];
      for (const name of input) {
        const module = require('node:' + name), namespace = await import('node:' + name), keys = Object.keys(module);
        const bare = ['test', 'sqlite'].includes(name) ? module : require(name);
        if (!keys.length || bare !== module || namespace.default !== module) broken.push(name);
        for (const key of keys) if (!Object.is(namespace[key], module[key])) broken.push(name + '.' + key);
      }
      return broken`;
    const input = [...Object.keys(NODE_MODULES), ...UNAVAILABLE_NODE_MODULES];
    expect(await sandbox.run(code, { node, input })).toMatchObject({ status: 'ok', value: [] });
  });

  test('a module that needs authority can be imported, and says what to use instead', async () => {
    const code = `import { execSync } from 'child_process'; import https from 'node:https'; import { Worker } from 'worker_threads';
      return [() => execSync('ls'), () => https.get(''), () => new Worker('')].map((use) => { try { use() } catch (error) { return error.message } })`;
    expect((await sandbox.run(code, { node })).value).toEqual([
      expect.stringMatching(/^child_process.execSync is not available.*call a tool/),
      expect.stringMatching(/^https.get is not available.*use fetch/),
      expect.stringMatching(/^worker_threads.Worker is not available.*Promise.all/),
    ]);
  });

  test('a refusal names the option when it is off, and never says "not Node" when it is on', async () => {
    for (const code of ['require("fs")', 'import "node:child_process"', 'process.env', '__dirname'])
      expect.soft((await sandbox.run(code)).error.message).toMatch('node: true');
    const hints = {
      'require("lodash")': /"lodash" is not available/,
      'require("./none.json")': /none.json" is not available/,
      'fs.readFileSync("a")': /import fs from 'node:fs'/,
      'crypto.createHash("md5")': /node:crypto/,
      'document.title': /no DOM/,
    };
    for (const [code, hint] of Object.entries(hints)) {
      const { message } = (await sandbox.run(code, { node })).error;
      expect.soft(message).toMatch(hint);
      expect.soft(message).not.toMatch(/not Node|node: true/);
    }
  });

  test("the caller's modules, tools and globals win", async () => {
    const code = `return [require('path'), require('node:path').sep, await process(), global, require('fs').realpathSync('.')]`;
    const options = { modules: { path: 'module.exports = 1' }, tools: { process: () => 2 }, globals: { global: 3 } };
    for (const freezeIntrinsics of [false, true])
      expect((await sandbox.run(code, { node, freezeIntrinsics, ...options })).value).toEqual([
        1,
        '/',
        2,
        3,
        '/workspace',
      ]);
  });

  test('output is joined into lines, in the order that it was written', async () => {
    const code = `const { stdout, stderr } = process, euro = Buffer.from('€');
      stdout.write('a,'); stdout.write('b\\n\\nc'); console.log('d'); stdout.write('e'); console.warn('f'); stderr.write('g');
      stdout.write(euro.subarray(0, 1)); stdout.write(euro.subarray(1)); throw Error('stop')`;
    expect((await sandbox.run(code, { node })).logs.map(({ level, text }) => `${level} ${text}`)).toEqual([
      'log a,b',
      'log ',
      'log cd',
      'log e',
      'warn f',
      'error g',
      'log €',
    ]);
    const flood = `for (let n = 0; n < 1000; n++) process.stdout.write('x'.repeat(1e6))`;
    const cut = await sandbox.run(flood, { node, limits: { logBytes: 100 } });
    expect(cut).toMatchObject({ status: 'ok', logs: [{ text: 'x'.repeat(100) }], logsTruncated: true });
  });

  test('the exit code decides the status, and nothing has an effect after an exit', async () => {
    const failed = (code) => ({ status: 'error', error: { name: 'ExitError', message: expect.stringMatching(code) } });
    const cases = {
      'try { process.exit(0) } catch { console.log("late"); await mark() }': { status: 'ok', logs: [], calls: [] },
      'try { process.exit(3) } catch {} return 1': failed('code 3'),
      'process.exitCode = 2; return 1': failed('code 2'),
      'process.exitCode = 2; process.exit(0)': { status: 'ok' },
      'setTimeout(() => { process.exitCode = 4; process.exit() })': failed('code 4'),
      'process.on("exit", () => process.exit(5))': failed('code 5'),
      'for (;;) try { process.exit(0) } catch {}': { status: 'ok' },
    };
    for (const [code, expected] of Object.entries(cases))
      expect.soft(await sandbox.run(code, { node, tools: { mark() {} } }), code).toMatchObject(expected);
  });

  test("the caller's Buffers arrive as Buffers, and only under the option", async () => {
    const data = () => ({ list: [new Map([[1, Buffer.from('a')]])], plain: Uint8Array.of(98) });
    const code = `const show = ({ list, plain }) => list[0].get(1).toString() + plain.toString();
      return { shown: [input, named, await get()].map(show), show }`;
    const options = { input: data(), globals: { named: data() }, tools: { get: data }, retainHandles: true };
    for (const [on, text] of [
      [true, 'a98'],
      [false, '9798'],
    ]) {
      const { value, release } = await sandbox.run(code, { ...options, node: on });
      expect([...value.shown, (await value.show(data())).value]).toEqual([text, text, text, text]);
      await release();
    }
  });

  test('a context keeps its files and its imports, and each run has its own exit code', async () => {
    await using context = await sandbox.context({ node, freezeIntrinsics: true });
    const first = `import fs from 'fs'; const __dirname = '/tmp'; fs.writeFileSync('a', 'kept'); process.stdout.write('x'); process.exit(1)`;
    expect(await context.run(first)).toMatchObject({ status: 'error', logs: [{ text: 'x' }] });
    const second = `try { fs.readFileSync = null } catch {} [fs.readFileSync('a', 'utf8'), __dirname, await process()]`;
    const result = await context.run(second, { tools: { process: () => 'tool' } });
    expect(result).toMatchObject({ status: 'ok', value: ['kept', '/tmp', 'tool'], logs: [] });
    expect((await context.run('process.cwd()')).value).toBe('/workspace');
  });
});
