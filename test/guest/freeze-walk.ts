/**
 * A program that lists what is shared and not frozen. It makes instances of the built-ins twice, and whatever both sets
 * lead to is shared, so it does not depend on the list that freezing uses. `input` names the globals.
 */
export const listUnfrozen = `
  function reachable() {
    const segments = new Intl.Segmenter().segment('a'), url = new URL('http://a.test/?a'), controllers = [];
    const start = (controller) => void controllers.push(controller);
    const instances = [
      (function* () {})(), (async function* () {})(), async () => {}, [].keys(), [].keys().map((x) => x),
      'a'.matchAll(/a/g), ''[Symbol.iterator](), new Map().keys(), new Set().keys(), Iterator.from({ next() {} }),
      segments, segments[Symbol.iterator](), new Error(), url, url.searchParams.keys(), new Headers().keys(),
      new Response(''), new ReadableStream({ start }).values(), new ReadableStream({ type: 'bytes', start }),
      new WritableStream({ start }).getWriter(), new TransformStream({ start }), new AbortController(), new TextDecoder(),
      (function () { 'use strict'; return arguments })(), setTimeout(() => {}), Object.getPrototypeOf(globalThis), ...controllers,
    ];
    const found = new Map(instances.map((value, at) => [value, 'instance ' + at]));
    for (const name of input) found.set(globalThis[name], name);
    for (const [value, path] of found) {
      if (Object(value) !== value || value === globalThis) continue;
      const add = (next, step) => found.has(next) || found.set(next, path + '.' + step);
      add(Object.getPrototypeOf(value), '__proto__');
      for (const key of Reflect.ownKeys(value)) {
        const { value: item, get, set } = Object.getOwnPropertyDescriptor(value, key);
        for (const next of [item, get, set]) add(next, String(key));
        if (get?.name === 'get') try { add(value[key], String(key)) } catch {}
      }
    }
    return found;
  }
  const other = reachable();
  return [...reachable()]
    .filter(([value]) => other.has(value) && value !== globalThis && !Object.isFrozen(value))
    .map(([, path]) => path);
`;
