import { expect, test } from 'vitest';
import { fetchOptionSchema } from '../../src/fetch/index.js';

test.for([true, false, fetch, { allow: [] }, { allow: ['https://a.test', 'HTTP://B.test:8080/'] }])(
  'takes %o',
  (option) => {
    expect(fetchOptionSchema.parse(option)).toBe(option);
  },
);

test.for([
  ['a.test', /"a.test" is not an origin: write it as https:/],
  ['localhost:3000', /write it as https:/],
  ['https://*.a.test', /wildcards/],
  ['https://a.test/v1', /write https:\/\/a.test$/],
  ['https://me@a.test', /write https:\/\/a.test$/],
  [3, /not a string/],
])('names the malformed origin %s', ([entry, message]) => {
  const { error } = fetchOptionSchema.safeParse({ allow: ['https://ok.test', entry] });
  expect(error.issues).toMatchObject([{ path: ['allow', 1], message: expect.stringMatching(message) }]);
});

test.for([null, 'true', {}, { allow: 'https://a.test' }, { allow: [], deny: [] }])('refuses %o', (option) => {
  expect(fetchOptionSchema.safeParse(option).error.issues[0].message).toMatch(/expected false, true/);
});
