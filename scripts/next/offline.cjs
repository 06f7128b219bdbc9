// `next dev` asks npm's registry for its latest version. The test has no business there.

const { fetch } = globalThis;
globalThis.fetch = async (input, init) => {
  const { hostname } = new URL(input instanceof Request ? input.url : input);
  if (!['127.0.0.1', 'localhost'].includes(hostname)) throw new TypeError('fetch failed');
  return fetch(input, init);
};
