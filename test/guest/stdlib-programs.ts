// Programs that must log in a guest exactly what they log in Node. `failure` gives the name of what a function throws.

export const prelude = `const failure = async (task) => { try { await task(); return 'no error' } catch (error) { return error.name } };
  const utf8 = (text) => new TextEncoder().encode(text), hex = (bytes) => Buffer.from(bytes).toString('hex');\n`;

export const programs: Record<string, string[]> = {
  console: [
    `console.log(); console.log('a', 1, -0, 2n, NaN, null, undefined, true, Symbol('s')); console.log('100%', 5)`,
    `console.log('%s|%d|%i|%f|%j|%O|%c|%%', 'a', '4', 1.5, '2.5', { a: 1 }, [1], 'color: red', 'rest'); console.log('%%')`,
    `const o = { a: { b: { c: { d: 1 } } }, get x() { return 1 }, [Symbol('k')]: [, 1] }; o.o = o; console.log(o)`,
    `class P { x = 1 } class M extends Map {} console.log(new P(), P, new M([[1, new Set([2])]]), async function f() {})`,
    `console.log(Object.create(null), /a/g, new Date(0), new Date(NaN), Object(1), new ArrayBuffer(2), Int8Array.of(1))`,
    `console.log(Array.from({ length: 120 }, (_, at) => at), Object.assign([1], { named: 1 }), ['x'.repeat(90), 'a\\nb'])`,
    `console.log(new Uint8Array(5e6), Array(2e6).fill(0), Buffer.alloc(5e6))`,
    `const keys = new Map([['a', 1], ['b', 2]]).keys(); console.log(keys, new Set([1]).values()); console.log([...keys])`,
    `function Old() { this.a = 1 } Old.prototype = { constructor: Old }; console.log(new Old(), { constructor: 1 })`,
    `console.log({ [Symbol.for('nodejs.util.inspect.custom')]: () => 'mine' }, new Promise(() => {}))`,
    `console.dir({ a: { b: { c: { d: 1 } } } }, { depth: null }); console.dir('text'); console.dir({ a: {} }, { depth: 0 })`,
    `console.assert(1, 'no'); console.assert(0); console.assert(false, '%s!', 'sum'); console.assert(false, { a: 1 })`,
    `console.group('g'); console.info('a\\nb'); console.group(); console.warn({ a: 1 }); console.groupEnd(); console.groupEnd();
     console.groupEnd(); console.debug('out')`,
    `console.count(); console.count('k'); console.count(); console.countReset(); console.count(); [1].forEach(console.error)`,
    `console.table([{ a: 1, b: '語😀' }, { a: [1, 2, 3, 4], c: { x: 1, y: 2, z: 3 } }, 3]); console.table([]); console.table(5)`,
    `console.table({ r: { a: 1, b: 2 }, s: { b: 3 } }, ['b', 'z']); console.table([[1, 2], [3]])`,
    `console.table(new Map([['k', { a: 1 }]])); console.table(new Set([1, 'a']))`,
  ],
  URL: [
    `const url = new URL('http://a.test/?z#h'); for (let n = 0; n < 5; n++) url.searchParams.append('k', n);
     console.log(url.href.length); url.searchParams.set('k', ' '); url.pathname = 'p'; console.log(url.href);
     url.searchParams.delete('z'); url.search = 'a=~'; console.log(url.href); url.searchParams.delete('a'); console.log(url.href)`,
    `const url = new URL('../b?q=a+b#h', 'https://u:p@Example.test:443/x/y/'); url.searchParams.append('é', '&');
     console.log(url, JSON.stringify({ url }), String(url))`,
    `console.log(new URL('http://bücher.test/é').href, URL.canParse('x'), URL.parse('x'), await failure(() => new URL('x')))`,
    `const query = new URLSearchParams({ b: 1, a: 'x y' }); query.sort();
     console.log(query, new URLSearchParams(), \`\${query}\`, query.size, Object.fromEntries(query))`,
  ],
  text: [
    `console.log(utf8('aé語😀\\ud800'), new TextEncoder().encodeInto('é語', new Uint8Array(4)))`,
    `const decoder = new TextDecoder(), bytes = utf8('\\ufeff語');
     console.log([decoder.decode(bytes.slice(0, 4), { stream: true }), decoder.decode(bytes.slice(4)), decoder.decode(bytes.buffer)])`,
    `for (const label of ['utf8', 'utf-16le', 'iso-8859-2', 'shift_jis', 'gbk'])
       console.log(new TextDecoder(label).encoding, new TextDecoder(label).decode(Uint8Array.of(0xe0, 0xa1)))`,
    `console.log(await failure(() => new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(255))), await failure(() => new TextDecoder('x')))`,
    `console.log(btoa('\\xff\\0a'), [atob(' aG k= '), atob('aGl'), atob('')], await failure(() => btoa('語')), await failure(() => atob('a')))`,
    `const text = '語a'.repeat(1e6); console.log(Buffer.from(Buffer.from(text).toString('base64'), 'base64').toString() === text)`,
  ],
  Buffer: [
    `const bytes = Buffer.alloc(100_001, 'aé語'), tail = (text) => console.log(text.length, [text.slice(49_140, 49_160), text.slice(-8)]);
     for (const name of ['hex', 'base64', 'base64url', 'latin1', 'utf16le']) tail(bytes.toString(name));
     tail(btoa(bytes.toString('latin1'))); tail(new TextDecoder('iso-8859-2').decode(bytes))`,
    `for (const name of ['utf8', 'UTF-8', 'hex', 'base64', 'base64url', 'latin1', 'ascii', 'utf16le']) {
       const text = Buffer.from('é?>>~ÿ').toString(name);
       console.log(text, Buffer.from(text, name), Buffer.byteLength(text, name), Buffer.isEncoding(name))
     }`,
    `console.log(['aGk', 'aG k=\\n', 'a', 'aGl=', '-_+/', ''].map((text) => Buffer.from(text, 'base64')), Buffer.from('\\ud800'))`,
    `const bytes = Buffer.concat([Buffer.from([1, 2]), Buffer.alloc(4, 'ab'), Uint8Array.of(255)]); bytes.writeUInt16BE(258, 1);
     console.log(bytes, bytes.subarray(5), bytes.toString('utf8', 3, 99), bytes.indexOf('ba'), JSON.stringify(bytes), \`\${bytes.slice(3)}\`)`,
    `const bytes = Buffer.alloc(8); console.log(bytes.write('_w', 'base64url'), bytes.readBigUInt64LE(), Buffer.isBuffer(bytes.map((n) => n)),
     bytes instanceof Uint8Array, await failure(() => Buffer.from('a', 'x')), await failure(() => Buffer.from(1)))`,
  ],
  structuredClone: [
    `class P { x = 1 } const shared = [1, , 3], value = { shared, m: new Map([[shared, new Set([2n])]]), d: new Date(0), r: /a/gi, p: new P(), n: Object(-0) };
     value.self = value; const copy = structuredClone(value); console.log(copy, copy.m.has(copy.shared), copy.shared === shared)`,
    `const bytes = Uint8Array.of(1, 2, 3, 4), [a, b] = structuredClone([bytes.subarray(1), new DataView(bytes.buffer, 2)]);
     console.log(a, a.buffer === b.buffer, structuredClone(bytes, { transfer: [bytes.buffer] }), bytes.length)`,
    `const error = structuredClone(new RangeError('m', { cause: [1] })); console.log(error instanceof RangeError, error.message, error.cause)`,
    `for (const value of [() => {}, Symbol(), Promise.resolve(), new WeakMap()]) console.log(await failure(() => structuredClone({ value })))`,
    `const copy = structuredClone(JSON.parse('{"__proto__":{"a":1},"toString":2}')); console.log(Object.keys(copy), copy.a)`,
  ],
  events: [
    `class Bus extends EventTarget {} const bus = new Bus(), stop = new AbortController(), listener = (event) => console.log(event.type, event.detail, event.target === bus);
     bus.addEventListener('a', listener); bus.addEventListener('a', listener);
     bus.addEventListener('a', { handleEvent: (event) => event.preventDefault() }, { once: true });
     bus.addEventListener('a', () => console.log('until aborted'), { signal: stop.signal });
     const send = () => console.log(bus.dispatchEvent(new CustomEvent('a', { detail: 1, cancelable: true })));
     send(); stop.abort(); send(); bus.removeEventListener('a', listener); send()`,
    `const target = new EventTarget(); target.addEventListener('a', (event) => event.stopImmediatePropagation());
     target.addEventListener('a', () => console.log('stopped')); console.log(target.dispatchEvent(new Event('a')), await failure(() => target.dispatchEvent({})))`,
    `const controller = new AbortController(), any = AbortSignal.any([controller.signal]); any.onabort = (event) => console.log(event.type);
     console.log(controller); controller.abort(); const { reason } = any;
     console.log(any, reason instanceof DOMException, reason instanceof Error, String(reason), reason.code, await failure(() => any.throwIfAborted()))`,
    `const signal = AbortSignal.timeout(1); await new Promise((resolve) => setTimeout(resolve, 30)); console.log(signal.reason.name, AbortSignal.abort(0).reason)`,
  ],
  'Headers, Request and Response': [
    `const headers = new Headers({ b: ' 1 ', a: 2 }); headers.append('B', '3'); console.log(headers.get('b'), [...headers], new Headers({ a: 1 }));
     headers.append('set-cookie', 'x'); headers.append('set-cookie', 'y\\xa0'); console.log(headers.getSetCookie(), [...headers.keys()]);
     console.log(await failure(() => headers.set('a b', '')), await failure(() => headers.set('a', 'b\\nc')), await failure(() => new Headers([['a']])))`,
    `const request = new Request('http://a.test', { method: 'post', body: new URLSearchParams({ a: 'é' }) }), copy = request.clone();
     console.log(request.url, request.method, [...request.headers], await new Request(request).text(), request.bodyUsed, await copy.text());
     console.log(await failure(() => new Request('/a')), await failure(() => new Request('http://a.test', { body: 'x' })))`,
    `const response = Response.json({ a: 1 }, { status: 404 });
     console.log(response.ok, [...response.headers], await response.clone().arrayBuffer(), await response.json(), await failure(() => response.text()));
     console.log(new Response().body, await new Response().text(), Response.redirect('http://a.test').status, await failure(() => new Response('', { status: 99 })))`,
    `const response = new Response('ab'); for await (const chunk of response.body) console.log(chunk); console.log(response.bodyUsed);
     const upper = new TransformStream({ transform: (chunk, out) => out.enqueue(chunk.map((byte) => byte - 32)) });
     const piped = new Response(new Response('cd').body.pipeThrough(upper)); console.log(await piped.clone().text(), await piped.text())`,
  ],
  crypto: [
    `console.log(/^[\\da-f]{8}-[\\da-f]{4}-4[\\da-f]{3}-[89ab][\\da-f]{3}-[\\da-f]{12}$/.test(crypto.randomUUID()), crypto.randomUUID() === crypto.randomUUID());
     console.log(new Set(crypto.getRandomValues(new Uint8Array(65536))).size, crypto.getRandomValues(new Uint8Array(0)));
     for (const array of [new Uint8Array(65537), new Float32Array(1)]) console.log(await failure(() => crypto.getRandomValues(array)))`,
    `const { subtle } = crypto; console.log(await subtle.digest('sha-1', utf8('abc').subarray(1)), await failure(() => subtle.digest('MD5', utf8(''))), await failure(() => subtle.digest('SHA-1', 'abc')))`,
    `const { subtle } = crypto, key = await subtle.importKey('raw', utf8('key'), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign', 'verify']);
     const mac = await subtle.sign('HMAC', key, utf8('m')); console.log(key.type, key.usages, key.algorithm.hash, key instanceof CryptoKey, hex(mac), await subtle.verify('HMAC', key, mac, utf8('n')))`,
    `const { subtle } = crypto, gcm = { name: 'AES-GCM', iv: new Uint8Array(12) }, password = await subtle.importKey('raw', utf8('p'), 'PBKDF2', false, ['deriveKey']);
     const key = await subtle.deriveKey({ name: 'PBKDF2', salt: utf8('s'), iterations: 10, hash: 'SHA-256' }, password, { name: 'AES-GCM', length: 256 }, true, ['encrypt', 'decrypt', 'wrapKey', 'unwrapKey']);
     const sealed = await subtle.encrypt(gcm, key, utf8('m')); console.log(hex(sealed), await subtle.decrypt(gcm, key, sealed), await subtle.exportKey('jwk', key));
     console.log(await subtle.decrypt(gcm, key, sealed.slice(1)).catch((error) => [error instanceof DOMException, error.name]));
     console.log(await subtle.unwrapKey('jwk', await subtle.wrapKey('jwk', key, key, gcm), key, gcm, 'AES-GCM', false, ['encrypt']))`,
    `const { subtle } = crypto, pair = () => subtle.generateKey({ name: 'ECDH', namedCurve: 'P-256' }, true, ['deriveBits']), [a, b] = await Promise.all([pair(), pair()]);
     const secret = async (mine, theirs) => hex(await subtle.deriveBits({ name: 'ECDH', public: theirs.publicKey }, mine.privateKey, 256));
     console.log(await secret(a, b) === await secret(b, a))`,
    `const { subtle } = crypto, rsa = { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256', modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1) };
     const { publicKey, privateKey } = await subtle.generateKey(rsa, true, ['sign', 'verify']);
     const again = await subtle.importKey('jwk', await subtle.exportKey('jwk', privateKey), rsa, false, ['sign']);
     console.log(again.algorithm, await subtle.verify(rsa.name, publicKey, await subtle.sign(rsa.name, again, utf8('m')), utf8('m')))`,
  ],
};
