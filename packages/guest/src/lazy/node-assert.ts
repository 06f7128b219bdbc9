import type { Library } from '../library.js';
import { deepEqual } from '../stdlib/node/assert/deep-equal.js';
import { AssertionError, failAssertion, show } from '../stdlib/node/assert/error.js';
import { throwing } from '../stdlib/node/assert/throwing.js';
import { invalidType } from '../stdlib/node/errors.js';

type Test = (actual: unknown, expected: unknown) => boolean;

const looselyEqual: Test = (a, b) => a == b || Object.is(a, b); // oxlint-disable-line eqeqeq
const looselyDeepEqual: Test = (a, b) => deepEqual(a, b, 'loose');
const isDeepStrictEqual: Test = (a, b) => deepEqual(a, b, 'strict');

const comparison =
  (operator: string, test: Test, wanted = true) =>
  (actual: unknown, expected: unknown, message?: unknown): void => {
    if (test(actual, expected) !== wanted) failAssertion({ actual, expected, message, operator });
  };

const matching =
  (operator: string, wanted: boolean) =>
  (actual: unknown, expected: unknown, message?: unknown): void => {
    if (!(expected instanceof RegExp)) throw invalidType('regexp', 'an instance of RegExp', expected);
    if (typeof actual === 'string' && expected.test(actual) === wanted) return;
    const wording =
      typeof actual === 'string'
        ? `The input ${wanted ? 'did not' : 'was expected to not'} match the regular expression ${expected}. Input:\n\n${show(actual)}\n`
        : invalidType('string', 'of type string', actual).message;
    failAssertion({ actual, expected, message, operator }, wording);
  };

function ok(actual: unknown, message?: unknown): void {
  if (!actual)
    failAssertion({ actual, expected: true, message, operator: '==' }, 'The expression evaluated to a falsy value.');
}

const shared = {
  ...throwing,
  AssertionError,
  ok,
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', Object.is, false),
  deepStrictEqual: comparison('deepStrictEqual', isDeepStrictEqual),
  notDeepStrictEqual: comparison('notDeepStrictEqual', isDeepStrictEqual, false),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', (a, b) => deepEqual(a, b, 'partial')),
  match: matching('match', true),
  doesNotMatch: matching('doesNotMatch', false),
  fail: (message?: unknown) => failAssertion({ message, operator: 'fail' }, 'Failed'),
  ifError(actual: unknown): void {
    if (actual === null || actual === undefined) return;
    const wording = `ifError got unwanted exception: ${(actual as Error).message ?? show(actual)}`;
    failAssertion({ actual, expected: null, operator: 'ifError' }, wording);
  },
};

const strict = Object.assign((actual: unknown, message?: unknown) => ok(actual, message), shared, {
  equal: shared.strictEqual,
  notEqual: shared.notStrictEqual,
  deepEqual: shared.deepStrictEqual,
  notDeepEqual: shared.notDeepStrictEqual,
});

const assert = Object.assign(ok, shared, {
  strict: Object.assign(strict, { strict }),
  equal: comparison('==', looselyEqual),
  notEqual: comparison('!=', looselyEqual, false),
  deepEqual: comparison('deepEqual', looselyDeepEqual),
  notDeepEqual: comparison('notDeepEqual', looselyDeepEqual, false),
});

export default (() => ({ assert, strict, isDeepStrictEqual })) satisfies Library<object>;
