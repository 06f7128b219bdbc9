import { gunzipSync, gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { UNRESERVED_GLOBALS } from '../../packages/guest/src/globals.js';
import { onBothTiers } from '../support/sandbox.js';
import { listUnfrozen } from './freeze-walk.js';

const AsyncFunction = (async () => {}).constructor;
const NAMES = Object.keys(UNRESERVED_GLOBALS);

/** Returns what each expression gives, or the name of its error. */
const observations = String.raw`
  const all = (stream) => Array.fromAsync(stream), hex = (chunks) => Buffer.concat(chunks).toString('hex');
  const through = (chunks, ...pairs) => all(pairs.reduce((from, pair) => from.pipeThrough(pair), ReadableStream.from(chunks)));
  const show = async (value) => value instanceof Blob ? [String(value), value.size, value.type, value.name, await value.text()] : value;
  const entries = (form) => Promise.all([...form].map(async ([name, value]) => [name, await show(value)]));
  const parse = (body, type = 'multipart/form-data; boundary="b"') => new Response(body, { headers: { 'content-type': type } }).formData().then(entries);
  const packed = async (format, text) => Buffer.concat(await through([Buffer.from(text)], new CompressionStream(format)));
  const unpacked = async (format, ...chunks) => Buffer.concat(await through(chunks, new DecompressionStream(format))).toString();
  const blob = new Blob(['aé', Uint16Array.of(0x6362), new Blob(['d']), new ArrayBuffer(1), 7, '\ud800'], { type: 'Text/X' });
  const form = () => {
    const data = new FormData();
    data.append('a', 1); data.append('b"\n', 'é\n'); data.append('a', blob); data.append('c', blob, 'é".txt');
    data.append('d', new File([], 'empty'));
    return data;
  };
  const cases = {
    blob: () => show(blob),
    slices: () => Promise.all([[1], [-3], [1, -1, 'A/b'], [5, 2], [0, 1, 'é']].map((args) => show(blob.slice(...args)))),
    copies: async () => { const part = Uint8Array.of(1), kept = new Blob([part]); part[0] = 2; (await kept.bytes())[0] = 3; return [await kept.bytes(), await kept.arrayBuffer()] },
    streams: async () => [hex(await all(blob.stream())), hex(await all(new Blob().stream())), hex(await all(new Blob(['a'.repeat(2e5)]).stream())).length],
    ownBuffer: async () => (await blob.stream().getReader({ mode: 'byob' }).read(new Uint8Array(2))).value,
    notParts: () => new Blob('a'),
    file: async () => { const file = new File(['a'], 5, { lastModified: 9 }); return [await show(file), file.lastModified, await show(file.slice())] },
    noName: () => new File([]),
    clone: () => show(structuredClone({ blob }).blob),
    form: () => { const data = form(); data.set('a', 2); data.set('e', 3); data.delete('c'); return Promise.all([entries(data), data.get('x'), data.has('d'), data.getAll('a'), [...data.keys()]]) },
    namedText: () => new FormData().append('a', 'b', 'c'),
    formBody: () => new Request('http://a.test', { method: 'POST', body: form() }).clone().formData().then(entries),
    emptyForm: () => new Response(new FormData()).formData().then(entries),
    query: () => new Response(new URLSearchParams('a=é&a=+')).formData().then(entries),
    multipart: () => parse('--b\r\ncontent-disposition: form-data; name="a;b"; filename="x y"\r\n\r\n1\r\n\r\n--b\r\nContent-Disposition: form-data; name="c"\r\n\r\n\r\n--b--\r\n'),
    unfinished: () => parse('--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n1'),
    noBoundary: () => parse('a', 'multipart/form-data'),
    notForm: () => parse('{}', 'application/json'),
    blobBody: async () => [await show(await new Response(blob).blob()), await show(await new Response('a').blob()), [...new Response(new Blob()).headers]],
    encoder: async () => hex(await through(['a\ud83d', '', '\ude00', 1, '\ud83d'], new TextEncoderStream())),
    decoder: () => through([[0xef, 0xbb, 0xbf, 0xc3], [0xa9], [0xe2]].map((bytes) => Uint8Array.from(bytes)), new TextDecoderStream()),
    legacy: () => through([Uint8Array.of(0x82), Uint8Array.of(0xa0)], new TextDecoderStream('shift_jis')),
    fatal: () => through([Uint8Array.of(0xff)], new TextDecoderStream('utf-8', { fatal: true })),
    fields: () => { const { encoding, fatal, ignoreBOM } = new TextDecoderStream('latin1'); return [encoding, fatal, ignoreBOM, new TextEncoderStream().encoding] },
    formats: () => Promise.all(['gzip', 'deflate', 'deflate-raw'].flatMap((format) => ['', 'tea'.repeat(9)].map(async (text) =>
      unpacked(format, ...Array.from(await packed(format, text), (byte) => Uint8Array.of(byte)))))),
    writeFirst: async () => { const { readable, writable } = new CompressionStream('deflate'), writer = writable.getWriter(); await writer.write('tea'); await writer.close(); return hex(await all(readable)) },
    cutShort: async () => unpacked('gzip', (await packed('gzip', 'tea')).subarray(0, -1)),
    trailing: async () => unpacked('deflate', Buffer.concat([await packed('deflate', 'tea'), Buffer.from('more')])),
    wrongFormat: async () => unpacked('gzip', await packed('deflate', 'tea')),
    unknownFormat: () => new CompressionStream('zip'),
    notBytes: () => through([1], new CompressionStream('gzip')),
  };
  const seen = {};
  for (const [name, run] of Object.entries(cases)) seen[name] = await (async () => run())().catch((error) => error.name);
  return seen;`;

onBothTiers(({ test, sandbox }) => {
  test('blobs, forms, and the text and compression streams behave as in Node, frozen or not', async () => {
    const expected = await AsyncFunction(observations)();
    for (const freezeIntrinsics of [false, true]) {
      const { value, error } = await sandbox.run(observations, { freezeIntrinsics });
      expect(error ?? value).toEqual(expected);
    }
  });

  test("Node reads a guest's form and gzip, and the guest reads Node's", async () => {
    async function fetch(request) {
      const sent = (await request.formData()).get('upload');
      const reply = new FormData();
      reply.set('copy', new Blob([gzipSync(`${sent.name}: ${gunzipSync(await sent.bytes())}`)]));
      return new Response(reply);
    }
    const code = `const body = new FormData();
      body.set('upload', await new Response(new Blob(['tea']).stream().pipeThrough(new CompressionStream('gzip'))).blob(), 'é.gz');
      const reply = await (await fetch('https://a.test', { method: 'POST', body })).formData();
      return new Response(reply.get('copy').stream().pipeThrough(new DecompressionStream('gzip'))).text()`;
    expect(await sandbox.run(code, { fetch })).toMatchObject({ value: 'é.gz: tea' });
  });

  test('data that is larger than the memory limit can be decompressed in pieces', async () => {
    const code = `let size = 0;
      for await (const piece of new Response(input).body.pipeThrough(new DecompressionStream('gzip'))) size += piece.length;
      return size`;
    const input = Buffer.concat(Array(40).fill(gzipSync(Buffer.alloc(1e6))));
    expect(await sandbox.run(code, { input, limits: { memoryMb: 32 } })).toMatchObject({ value: 40e6 });
  });

  test.for([false, true])("the caller's tool or global may take their names (frozen: %s)", async (freezeIntrinsics) => {
    const taken = { tools: { Blob: () => 'tool' }, globals: { File: 'global' }, freezeIntrinsics };
    const code = `return [await Blob(), File, (await new Response('ab').blob()).size]`;
    expect((await sandbox.run(code, taken)).value).toEqual(['tool', 'global', 2]);

    await using context = await sandbox.context(taken);
    expect((await context.run(code)).value).toEqual(['tool', 'global', 2]);
    const later = await context.run(`return [new Blob(['a']).size, await FormData.get(), File]`, {
      tools: { FormData: { get: () => 'later' } },
    });
    expect(later.value).toEqual([1, 'later', 'global']);
    expect((await context.run(`return new FormData().has('a')`, { tools: {} })).value).toBe(false);
    const own = await context.run(`class TextEncoderStream { n = 1 }; [new TextEncoderStream().n, Blob]`, {
      tools: {},
      globals: { Blob: 2 },
    });
    expect(own.value).toEqual([1, 2]);
  });

  test('a program may replace them, unless the intrinsics are frozen', async () => {
    const code = `for (const name of input) {
        try { globalThis[name] = 1 } catch {}
        try { Object.defineProperty(globalThis, name, { value: 1 }) } catch {}
      }
      return input.filter((name) => globalThis[name] === 1)`;
    expect((await sandbox.run(code, { input: NAMES })).value).toEqual(NAMES);
    expect((await sandbox.run(code, { input: NAMES, freezeIntrinsics: true })).value).toEqual([]);
    expect((await sandbox.run(listUnfrozen, { input: NAMES, freezeIntrinsics: true })).value).toEqual([]);
  });
});
