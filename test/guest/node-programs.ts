// Programs that must print under `node: true` exactly what they print in Node. Each is an ES module that also has
// `require`. `failure` gives the name and the code of what a function throws, and `why` gives its message.

export const prelude = `const { log } = console, caught = async (task) => { try { await task(); return {} } catch (error) { return error } };
  const failure = async (task) => { const { name, code } = await caught(task); return name + ' ' + code };
  const why = async (task) => (await caught(task)).message;\n`;

export const programs: Record<string, string[]> = {
  fs: [
    `import fs, { readFileSync, writeFileSync, existsSync } from 'node:fs'; import path from 'path';
     fs.mkdirSync('out/a/b', { recursive: true }); writeFileSync(path.join('out', 'r.csv'), 'a,b\\n1,é\\n'); fs.appendFileSync('out/r.csv', '2,3');
     log(readFileSync('out/r.csv', 'utf-8').split('\\n'), readFileSync('out/r.csv'), readFileSync('./out/../out/r.csv', { encoding: 'base64' }));
     log(existsSync('out'), existsSync('none'), fs.statSync('out/r.csv').size, fs.statSync('out').isDirectory(), fs.statSync('x', { throwIfNoEntry: false }));
     fs.copyFileSync('out/r.csv', 'out/a/c.csv'); fs.renameSync('out/r.csv', 'out/0.csv'); fs.cpSync('out', 'copy', { recursive: true });
     log(fs.readdirSync('copy'), fs.readdirSync('out', { recursive: true }).sort(), fs.globSync('out/**/*.csv').sort());
     log(fs.readdirSync('out', { withFileTypes: true }).map((entry) => [entry.name, entry.parentPath, entry.isFile()]));
     fs.symlinkSync('out/0.csv', 'link'); log(fs.readlinkSync('link'), fs.lstatSync('link').isSymbolicLink(), path.relative('.', fs.realpathSync('link')));
     log(fs.statSync('link').mtime instanceof Date, (fs.statSync('link').mode & 0o777).toString(8), (fs.statSync('out').mode & 0o777).toString(8));
     fs.rmSync('out', { recursive: true }); fs.rmSync('out', { force: true }); fs.unlinkSync('link'); log(fs.readdirSync('.'));
     const fd = fs.openSync('bin', 'w+'), into = Buffer.alloc(3); fs.writeSync(fd, 'hello'); fs.readSync(fd, into, 0, 3, 1); fs.ftruncateSync(fd, 2); fs.closeSync(fd);
     writeFileSync('u8', new Uint16Array([1, 2])); writeFileSync('hex', 'ff00', 'hex'); writeFileSync('hex', 'a', { flag: 'a' });
     log(into.toString(), readFileSync('bin', 'utf8'), readFileSync('u8'), readFileSync('hex'), JSON.stringify(readFileSync(0, 'utf8')));
     log(readFileSync(new URL('./bin', import.meta.url), 'utf8'), fs.mkdtempSync('t-').length); fs.writeSync(1, 'direct\\n')`,
    `const fs = require('fs'); fs.mkdirSync('d'); fs.writeFileSync('d/f', '');
     for (const task of [() => fs.readFileSync('none'), () => fs.readdirSync('none'), () => fs.statSync('none'), () => fs.mkdirSync('d'), () => fs.rmdirSync('d'),
       () => fs.writeFileSync('a/b', ''), () => fs.writeFileSync('d', ''), () => fs.readdirSync('d/f'), () => fs.unlinkSync('none'), () => fs.renameSync('none', 'b'),
       () => fs.writeFileSync('d/f', '', { flag: 'wx' }), () => fs.accessSync('none'), () => fs.copyFileSync('none', 'b'), () => fs.promises.readFile('none')]) {
       const { code, errno, syscall, path, message } = await caught(task); log(code, errno, syscall, path, message) }
     for (const task of [() => fs.writeFileSync('o', { a: 1 }), () => fs.writeFileSync('o', 5), () => fs.writeFileSync('o'), () => fs.appendFileSync('o', [1]),
       () => fs.promises.writeFile('o', {}), () => fs.readFileSync(), () => fs.readFileSync('d'), () => fs.readFileSync('d/f', 'nope'), () => fs.rmSync('d'), () => fs.readFile('d/f')])
       log(await failure(task))`,
    `import fs, { writeFile, readFile, open } from 'node:fs/promises'; import { promises, readFile as classic, constants } from 'fs'; import { promisify } from 'util';
     await Promise.all([1, 2].map((n) => writeFile(n + '.json', JSON.stringify({ n })))); log(promises === fs, await fs.readdir('.'), await readFile('1.json', 'utf8'));
     await writeFile('lines', (function* () { yield 'a\\n'; yield 'b\\n' })()); await fs.access('lines', constants.R_OK | fs.constants.W_OK);
     const file = await open('lines'); for await (const line of file.readLines()) log(line); await file.close();
     const out = await open('w', 'w'); log((await out.write('abc')).bytesWritten); await out.appendFile('d'); log((await out.stat()).size); await out.close();
     for await (const entry of await fs.opendir('.')) if (entry.name === 'w') log(entry.isFile()); log((await Array.fromAsync(fs.glob('*.json'))).sort());
     const sync = require('fs'); log(await promisify(sync.read)(sync.openSync('w'), Buffer.alloc(2), 0, 2, 1), sync.existsSync(''), await failure(() => sync.createReadStream('.').toArray()));
     log(await promisify(classic)('w', 'utf8'), require('./2.json')); classic('none', (error, data) => log(error.code, data)); log('first')`,
    `import fs from 'fs'; import readline from 'readline'; import { once } from 'events'; import { pipeline } from 'stream/promises';
     const out = fs.createWriteStream('big.txt'); for (let n = 0; n < 20000; n++) if (!out.write('é line ' + n + '\\r\\n')) await once(out, 'drain');
     out.end('last'); await once(out, 'finish'); log(out.bytesWritten, out instanceof fs.WriteStream);
     let count = 0, last; for await (last of readline.createInterface({ input: fs.createReadStream('big.txt'), crlfDelay: Infinity })) count++; log(count, last);
     log(await fs.createReadStream('big.txt', { start: 3, end: 8, encoding: 'utf8', highWaterMark: 4 }).toArray());
     log(await failure(() => pipeline(fs.createReadStream('none'), fs.createWriteStream('x'))));
     log(await failure(async () => { for await (const _ of readline.createInterface({ input: fs.createReadStream('none') })); }));
     await pipeline(fs.createReadStream('big.txt'), fs.createWriteStream('big.txt2', { flags: 'a' })); log(fs.statSync('big.txt2').size);
     fs.createReadStream('big.txt').on('data', (chunk) => log(chunk.length)).on('end', () => log('end')).on('close', () => log('close'))`,
  ],
  path: [
    `import path, { join, posix } from 'node:path'; import { fileURLToPath } from 'url';
     for (const p of ['', '.', '/', 'a/b.tar.gz', '/a//b/../c/', '.rc', '../..', 'a\\\\b.', '/..'])
       log(path.normalize(p), path.dirname(p), path.basename(p), path.extname(p), path.isAbsolute(p), join(p, '..', 'x'), JSON.stringify(path.parse(p)));
     log(path.resolve('/a', 'b', '../c'), path.relative('/a/b', '/a/c/d'), path.basename('a.csv', '.csv'), path.format({ dir: 'd', name: 'n', ext: 'txt' }), posix.sep);
     log(path.resolve('a') === process.cwd() + '/a', path.dirname(fileURLToPath(import.meta.url)) === import.meta.dirname, path.matchesGlob('a/b.js', '**/*.js'));
     log(await why(() => join('a', undefined)), await failure(() => path.extname(5)), require('path/posix') === path, ['a/b'].map((p) => path.basename(p)))`,
  ],
  crypto: [
    `import crypto, { createHash, createHmac, randomBytes, randomInt, webcrypto } from 'crypto';
     for (const name of ['md5', 'sha1', 'SHA256', 'sha-256', 'RSA-SHA256', 'sha224', 'sha384', 'sha512', 'sha512-256', 'sha3-256', 'ripemd160', 'blake2b512', 'blake2s256'])
       log(createHash(name).update('é').update(Buffer.from([1])).update('ff', 'hex').digest('base64url'), createHmac(name, 'key').update('a').digest('hex'));
     const hash = createHash('sha1').update('a'); log(hash.copy().digest(), hash.digest('base64'), await failure(() => hash.digest()), await failure(() => hash.update('a')));
     log(await why(() => createHash('md5').update({})), await why(() => createHash('md5').update(1)), await failure(() => createHash('none')), crypto.hash('sha1', 'a'));
     log(crypto.pbkdf2Sync('p', 's', 10, 8, 'sha512'), crypto.scryptSync('p', 's', 8, { N: 16 }), crypto.hkdfSync('sha256', 'k', 's', 'i', 4));
     log(await require('util').promisify(crypto.pbkdf2)('p', 's', 1, 4, 'sha1'), createHash('shake256', { outputLength: 3 }).digest('hex'));
     log(randomBytes(70000).length, randomBytes(8).toString('hex') === randomBytes(8).toString('hex'), randomInt(3, 4), await failure(() => randomInt(0)));
     log([...new Set(Array.from({ length: 200 }, () => randomInt(-1, 2)))].sort(), crypto.randomUUID().length, webcrypto === globalThis.crypto);
     log(crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('b')), await failure(() => crypto.timingSafeEqual(Buffer.from('a'), Buffer.alloc(2))));
     log(Buffer.from(await crypto.subtle.digest('SHA-1', Buffer.from('a'))).toString('hex'), createHmac('md5', crypto.createSecretKey('k')).digest('hex'));
     const streamed = createHash('md5'); await require('stream/promises').pipeline(require('stream').Readable.from(['a', 'b']), streamed); log(streamed.digest('hex'));
     const written = createHash('md5'); written.write('a'); written.end(); log(written.read())`,
  ],
  zlib: [
    `import zlib from 'zlib'; import fs from 'fs'; import { promisify } from 'util'; import { pipeline } from 'stream/promises'; import { text } from 'stream/consumers';
     const data = JSON.stringify(Array.from({ length: 9000 }, (_, id) => ({ id, name: 'row ' + (id % 97) }))), packed = zlib.gzipSync(data);
     log(zlib.gzipSync('tea tea tea tea'), zlib.deflateSync('').toString('hex'), zlib.deflateRawSync('abcabcabc', { level: zlib.constants.Z_BEST_COMPRESSION }));
     log(zlib.unzipSync(packed).toString() === data, (await promisify(zlib.inflate)(await promisify(zlib.deflate)(data, { level: 1 }))).length, zlib.crc32('hello'), zlib.crc32('lo', zlib.crc32('hel')));
     log(zlib.gunzipSync(Buffer.concat([zlib.gzipSync('a'), zlib.gzipSync('b'), Buffer.alloc(4)])).toString());
     for (const bad of [Buffer.from('not gzip'), packed.subarray(0, 50), Buffer.alloc(0), 5]) log(await failure(() => zlib.gunzipSync(bad)), await why(() => zlib.gunzipSync(bad)));
     log(await failure(() => zlib.gunzipSync(packed, { maxOutputLength: 9 })), await failure(() => zlib.gzipSync('', { level: 12 })), await failure(() => promisify(zlib.inflate)('xx')));
     const dictionary = Buffer.from('hello'); log(zlib.inflateSync(zlib.deflateSync('hello', { dictionary }), { dictionary }).toString());
     fs.writeFileSync('a', data); await pipeline(fs.createReadStream('a'), zlib.createGzip(), fs.createWriteStream('a.gz'));
     log(await text(fs.createReadStream('a.gz').pipe(zlib.createGunzip())) === data, await failure(() => pipeline(fs.createReadStream('a'), zlib.createGunzip(), text)));
     let size = 0; for await (const chunk of zlib.createGunzip().end(zlib.gzipSync(Buffer.alloc(1e6)))) size += chunk.length; log(size)`,
  ],
  stream: [
    `import Stream, { Readable, Writable, Transform, PassThrough, Duplex, pipeline, promises } from 'node:stream'; import EventEmitter from 'events';
     import consumers from 'stream/consumers'; import { ReadableStream as Web } from 'stream/web';
     class Double extends Transform { constructor() { super({ objectMode: true }) } _transform(n, _, done) { done(null, n * 2) } _flush(done) { done(null, 'end') } }
     const seen = []; await promises.pipeline(Readable.from([1, 2]), new Double(), new Writable({ objectMode: true, write(n, _, done) { seen.push(n); setTimeout(done) } }));
     log(seen, new Readable() instanceof Stream, new Readable() instanceof EventEmitter, new Duplex() instanceof Writable, Web === ReadableStream, new Readable().readableHighWaterMark);
     log(await Readable.from([1, 2, 3, 4]).filter((n) => n > 1).map(async (n) => n * n, { concurrency: 2 }).take(2).toArray(), await Readable.from([1, 2]).reduce((a, b) => a + b));
     log(await why(() => promises.pipeline(Readable.from('a'), new Transform({ transform: (_, __, done) => done(Error('bad row')) }), new PassThrough())));
     const through = new PassThrough(); through.write('{"a":'); through.end(Buffer.from('1}')); log(await consumers.json(through), await failure(() => new PassThrough().write(5)));
     log(await consumers.text(Readable.fromWeb(new Response('web').body)), await new Response(Readable.toWeb(Readable.from([Buffer.from('node')]))).text());
     await promises.pipeline(new Response('piped').body, async (chunks) => { for await (const chunk of chunks) log(chunk.length) });
     await new Response('to').body.pipeTo(Writable.toWeb(new Writable({ write(chunk, _, done) { log(chunk); done() } })));
     log(await failure(() => promises.pipeline(new PassThrough(), new PassThrough(), { signal: AbortSignal.abort() })), await consumers.buffer(Readable.from(['a'])));
     function Old() { Readable.call(this) } require('util').inherits(Old, Readable); Old.prototype._read = function () { this.push('old\\n'); this.push(null) };
     await promises.pipeline(new Old(), process.stdout, { end: false }); Readable.from(['a,', 'b\\n']).pipe(process.stdout)`,
    `import readline from 'node:readline'; import { createInterface } from 'node:readline/promises'; import { Readable, PassThrough } from 'stream'; import { StringDecoder } from 'string_decoder';
     const decoder = new StringDecoder('utf8'); log([decoder.write(Uint8Array.of(0xe2, 0x82)), decoder.write(Buffer.from([0xac, 0xe2])), decoder.end()]);
     log(await Array.fromAsync(readline.createInterface({ input: Readable.from(['a\\r', '\\nb\\n\\n', 'c\\rd']), crlfDelay: Infinity })));
     const input = new PassThrough(), asker = createInterface({ input, output: process.stdout }); setTimeout(() => input.write('ann\\n')); log(await asker.question('Name? ')); asker.close();
     const lines = []; readline.createInterface({ input: process.stdin }).on('line', (line) => lines.push(line)).on('close', () => log(lines))`,
  ],
  events: [
    `import EventEmitter, { once, on, EventEmitter as Named } from 'node:events'; class Bus extends EventEmitter {} const bus = new Bus();
     bus.once('a', (n) => log('once', n)).on('a', (n) => log('on', n)).prependListener('a', () => log('first')); log(bus.emit('a', 1), bus.emit('a', 2), bus.emit('b'));
     log(Named === EventEmitter, bus.listenerCount('a'), bus.eventNames(), await why(() => bus.emit('error', Error('boom'))), await failure(() => bus.emit('error', 'text')));
     setTimeout(() => bus.emit('b', 1, 2)); log(await once(bus, 'b')); setTimeout(() => bus.emit('error', Error('late'))); log(await why(() => once(bus, 'b')), bus.listenerCount('error'));
     const stop = new AbortController(); setTimeout(() => { bus.emit('n', 1); bus.emit('n', 2); stop.abort() });
     log(await failure(async () => { for await (const [n] of on(bus, 'n', { signal: stop.signal })) log(n) }), bus.listenerCount('n'));
     const catching = new EventEmitter({ captureRejections: true }); catching.on('a', async () => { throw Error('async') }).emit('a'); log((await once(catching, 'error'))[0].message)`,
  ],
  assert: [
    `import assert from 'node:assert'; import strict, { equal, deepEqual } from 'node:assert/strict'; import { isDeepStrictEqual } from 'util';
     const cycle = () => { const o = {}; o.o = o; return o }; class P { a = 1 }
     for (const [a, b] of [[1, '1'], [NaN, NaN], [0, -0], [[1, [2]], [1, ['2']]], [{ a: 1, b: 2 }, { b: 2, a: 1 }], [{ a: undefined }, {}], [new P(), { a: 1 }], [cycle(), cycle()],
       [new Set([{}, 1]), new Set([1, {}])], [new Map([[{}, 1]]), new Map([[{}, 2]])], [new Date(1), new Date(2)], [/a/g, /a/], [Buffer.from('a'), Uint8Array.of(97)], [[, 1], [undefined, 1]],
       [Error('a'), Error('b')], [Error('a', { cause: 1 }), Error('a', { cause: 2 })], [new URL('a:b'), new URL('a:c')], [Object(1), Object(2)], [null, undefined], [1n, 1n], [new WeakMap(), new WeakMap()]])
       log(await failure(() => assert.deepEqual(a, b)), await failure(() => deepEqual(a, b)), await failure(() => assert.equal(a, b)), isDeepStrictEqual(a, b));
     for (const task of [() => equal(1, 2), () => equal('a', 'b'), () => assert(false, 'mine'), () => assert.equal(1, 2), () => strict.notEqual(1, 1), () => assert.fail(), () => assert.match('a', /b/),
       () => deepEqual({ a: 1, b: [1] }, { a: 2, b: [1] }), () => deepEqual([1, 2], [1]), () => assert.throws(() => {}), () => assert.rejects(async () => {}), () => assert.ifError(Error('x')), () => assert.ok(0, RangeError('own'))])
       log(await why(task));
     assert.throws(() => { throw TypeError('ab') }, TypeError); assert.throws(() => { throw TypeError('ab') }, /b/); assert.throws(() => { throw TypeError('ab') }, { name: 'TypeError', message: /a/ });
     await assert.rejects(Promise.reject(Error('a')), (error) => error.message === 'a'); await assert.doesNotReject(async () => {}); assert.doesNotThrow(() => {});
     log(await failure(() => assert.throws(() => { throw Error('a') }, TypeError)), await failure(() => assert.throws(() => { throw Error('a') }, /b/)), await failure(() => assert.throws(() => { throw Error('a') }, { message: 'b' })));
     log(await failure(() => assert.partialDeepStrictEqual({ a: 1, b: [1, 2, 3] }, { b: [1, 3] })), await failure(() => strict.partialDeepStrictEqual({ a: 1 }, { a: 2 })));
     const error = await caught(() => equal(1, 2)); log(error instanceof assert.AssertionError, error instanceof Error, error.name, error.actual, error.expected, error.operator, error.generatedMessage)`,
  ],
  util: [
    `import util, { inspect, format, promisify, types, parseArgs } from 'node:util'; const deep = { a: { b: { c: { d: [1] } } } };
     log(inspect(deep), inspect(deep, { depth: null, compact: false }), inspect(deep, false, 0), inspect('a', { colors: true }), inspect({ [inspect.custom]: () => 'mine' }), inspect([1, 2], { maxArrayLength: 1 }));
     log(format('%s:%d %j', 'a', '2', deep), util.formatWithOptions({ depth: 0 }, '%O', deep), util.styleText('red', 'a'), util.stripVTControlCharacters('\\x1b[31ma'));
     log(await promisify(setTimeout)(1, 'v'), await promisify((a, done) => done(null, a))(2), await why(promisify((done) => done(Error('no')))), await failure(() => promisify(1)));
     for (const value of [new Date(), /a/, new Map(), new WeakSet(), Promise.resolve(), Error(), Buffer.alloc(1), new ArrayBuffer(1), new DataView(new ArrayBuffer(1)), Object(1n), async () => {},
       function* () {}, new Set().values(), { [Symbol.toStringTag]: 'Map' }, null]) log(Object.keys(types).filter((name) => types[name](value)).sort().join());
     log(parseArgs({ args: ['-v', '--n=3', 'f'], options: { v: { type: 'boolean', short: 'v' }, n: { type: 'string' }, d: { type: 'string', default: 'x' } }, allowPositionals: true }));
     inspect.defaultOptions.depth = null; log(deep, util.styleText(['red', 'bold'], 'a', { validateStream: false }));
     log(new util.TextDecoder().decode(new util.TextEncoder().encode('é')), require('util/types') === types); util.callbackify(async (n) => n)(1, log)`,
  ],
  url: [
    `import url, { URL as Named, pathToFileURL, fileURLToPath } from 'node:url'; import qs from 'node:querystring'; import buffer from 'node:buffer';
     log(Named === URL, require('util').inspect({ ...url.parse('https://u:p@a.test:8/p/a?x=1&x=2#h', true) }, { sorted: true }), url.format({ protocol: 'https', host: 'a.test', pathname: '/p', query: { q: 'a b' } }), url.resolve('/a/b', '../c'));
     log(pathToFileURL('/a b/#c.txt').href, fileURLToPath('file:///a%20b/é'), await failure(() => fileURLToPath('http://a.test')), url.domainToASCII('é.test'), url.domainToUnicode('xn--9ca.test'), url.format(new URL('a://b/#c'), { fragment: false }));
     log(qs.parse('a=1&a=2&b=%C3%A9+x&c&d=%zz'), qs.stringify({ a: [1, 2], b: 'é x', c: null }), qs.parse('a:1;b:2', ';', ':'), qs.escape('a/b'));
     log(buffer.Buffer === Buffer, buffer.isUtf8(Buffer.from([255])), buffer.isAscii(Buffer.from('a')), buffer.atob('YQ=='), buffer.transcode(Buffer.from('é€'), 'utf8', 'latin1'))`,
  ],
  timers: [
    `import { setTimeout as sleep, setImmediate as soon, setInterval as every, scheduler } from 'timers/promises'; import timers from 'timers'; import { performance as clock } from 'perf_hooks';
     log(await sleep(1, 'a'), await soon('b'), await scheduler.wait(1), timers.setTimeout === setTimeout, await failure(() => sleep(9e6, 0, { signal: AbortSignal.timeout(1) })));
     let n = 0; for await (const value of every(1, 'tick')) { log(value); if (++n === 2) break }
     clock.mark('a', { startTime: 1 }); clock.mark('b', { startTime: 4 }); log(clock === performance, clock.measure('m', 'a', 'b').duration, clock.getEntriesByType('mark').map(({ name }) => name));
     setTimeout(() => { Promise.resolve().then(() => log('promise')); process.nextTick(log, 'tick'); setImmediate(log, 'immediate'); log('timer') })`,
  ],
  process: [
    `import process, { env, argv, stdout } from 'node:process'; import os from 'os'; import { createRequire as create, isBuiltin } from 'module'; import * as all from 'node:path';
     env.PORT = 80; log([env.PORT, env.NONE], argv.slice(2), global === globalThis, process === globalThis.process, String(process), typeof process.hrtime.bigint(), process.hrtime(process.hrtime()).length);
     log(JSON.stringify(os.EOL), os.platform() === process.platform, stdout.isTTY, isBuiltin('node:fs'), isBuiltin('lodash'), create(import.meta.url)('os') === os, all.default.join === all.join);
     log(import.meta.url === 'file://' + argv[1], require.resolve('fs'), import.meta.resolve('node:os'), (await import('node:os')).EOL === os.EOL, require('net').isIP('::1'), require('net').isIPv4('1.2.3.04'));
     require('fs').mkdirSync('lib'); require('fs').writeFileSync('lib/a.cjs', 'module.exports = require("./b.json").n + require("path").basename(__dirname)'); require('fs').writeFileSync('lib/b.json', '{"n":1}');
     log(require('./lib/a.cjs')); process.chdir('lib'); log(require('fs').readdirSync('.'), all.basename(process.cwd()));
     stdout.write('a'); stdout.write(Buffer.from('é\\nb')); log('c'); stdout.write('', () => log('written')); process.on('exit', (code) => stdout.write('exit ' + code))`,
    `process.on('uncaughtException', (error) => log('caught', error.message)); setTimeout(() => { throw Error('in a timer') }); setTimeout(log, 5, 'went on')`,
    `process.on('unhandledRejection', (error) => log('rejected', error.message)); void Promise.reject(Error('unseen'))`,
    `setInterval(log, 1e4, 'never'); (async () => { try { await 0; log('before'); process.exit() } catch { log('caught') } finally { log('finally') } })()`,
  ],
};
