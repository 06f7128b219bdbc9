import { setImmediate } from 'node:timers/promises';
import { createContext, Script } from 'node:vm';
import { Validator, type OutputUnit, type SchemaDraft } from '@cfworker/json-schema';
import { NotJsonError, toJsonValue } from './json-value.js';
import { MISMATCHES_SHOWN, refusal, type Mismatch, type Verdict } from './reason.js';

/** A JSON Schema object, of draft 4, 7, 2019-09 or (by default) 2020-12. */
export type JsonSchema = object & { readonly '~standard'?: undefined };

/** With these keywords a crafted value can take more than linear time to validate, so validation gets a timeout. */
const SLOW_KEYWORDS = /"(?:pattern|patternProperties|format|uniqueItems|\$ref|\$recursiveRef)":/;
const TIMEOUT_MS = 1000;

const prepared = new WeakMap<JsonSchema, { validator: Validator; mayBeSlow: boolean }>();

function draftOf(uri: unknown): SchemaDraft {
  if (/draft-0[34]/.test(String(uri))) return '4';
  return /draft-0[67]/.test(String(uri)) ? '7' : '2020-12';
}

function prepare(schema: JsonSchema): { validator: Validator; mayBeSlow: boolean } {
  let entry = prepared.get(schema);
  if (!entry) {
    // The validator modifies the schema that it is given, so it gets a copy.
    const text = JSON.stringify(schema);
    const copy = JSON.parse(text);
    entry = { validator: new Validator(copy, draftOf(copy.$schema)), mayBeSlow: SLOW_KEYWORDS.test(text) };
    prepared.set(schema, entry);
  }
  return entry;
}

// node:vm is used only because its timeout can interrupt a regular expression. No guest code runs here.
const callJob = new Script('job()');
const timeoutContext = createContext({ job: undefined });
let turn: Promise<unknown> = Promise.resolve();

async function runWithTimeout<T>(job: () => T): Promise<T> {
  // Run one job per turn of the event loop, so that a burst of jobs cannot delay a run's timeout.
  await (turn = turn.then(() => setImmediate()));
  timeoutContext.job = job;
  try {
    return callJob.runInContext(timeoutContext, { timeout: TIMEOUT_MS });
  } finally {
    timeoutContext.job = undefined;
  }
}

/** Errors for these keywords only say that a nested part failed. That part's own error is reported instead. */
const WRAPPER_KEYWORDS = /^(?:\$ref|allOf|if|(?:p|(?:pattern|additional|unevaluated)P)roperties|items|prefixItems)$/;

function mismatch({ instanceLocation, keyword, error }: OutputUnit): Mismatch {
  const segments = instanceLocation.split('/').slice(1);
  return {
    path: segments.map((segment) => decodeURIComponent(segment).replaceAll('~1', '/').replaceAll('~0', '~')),
    message: keyword === 'false' ? 'not allowed here' : error.replace(/\.$/, ''),
  };
}

export async function validateJson(schema: JsonSchema, input: unknown): Promise<Verdict> {
  try {
    const value = toJsonValue(input);
    const { validator, mayBeSlow } = prepare(schema);
    const { valid, errors } = mayBeSlow
      ? await runWithTimeout(() => validator.validate(value))
      : validator.validate(value);
    if (valid) return { ok: true, value };
    const causes = errors.filter(({ keyword }) => !WRAPPER_KEYWORDS.test(keyword));
    return refusal(causes.slice(0, MISMATCHES_SHOWN).map(mismatch), causes.length);
  } catch (error) {
    if (error instanceof NotJsonError) return refusal([error]);
    const { code, message } = error as NodeJS.ErrnoException;
    const why = code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? `it took over ${TIMEOUT_MS} ms; send less` : message;
    return refusal([{ path: [], message: `the value could not be checked against its JSON Schema: ${why}` }]);
  }
}
