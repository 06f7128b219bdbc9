export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const tools = {
  echo: (value) => value,
  add: (a, b) => a + b,
  slow: (ms) => sleep(ms).then(() => ms),
  never: () => new Promise(() => {}),
  fail: (message = 'no such order') => {
    throw Object.assign(new RangeError(message), { code: 'NOT_FOUND' });
  },
  shop: { 'find-order': ({ id }) => ({ id }), delete: () => 'deleted' },
};

export const fence = (tag, code, mark = '```') => `${mark}${tag}\n${code}\n${mark}`;

/** The value, or the whole failure, so that a failed expectation shows why. */
export const valueOf = (result) => (result.status === 'ok' ? result.value : { [result.status]: result.error });

export const logsOf = (result) => result.logs.map(({ text }) => text);

/** A tool that answers when told to, and says when it has been called. */
export function gate() {
  const called = Promise.withResolvers();
  const answer = Promise.withResolvers();
  return {
    called: called.promise,
    open: answer.resolve,
    run: (...args) => {
      called.resolve(args);
      return answer.promise;
    },
  };
}
