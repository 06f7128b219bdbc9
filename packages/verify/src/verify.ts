import { HardwallError } from '@hardwall/sdk';
import { KnownRisk, CheckUntried } from './assertions.js';
import type { Check } from './check.js';
import { PLACES, type Place } from './places.js';
import { corpusChecks } from './corpus/index.js';
import { Harness, type HarnessOptions } from './harness.js';
import { insideChecks } from './probe/inside.js';
import { leftoverChecks } from './probe/leftovers.js';
import { outsideChecks } from './probe/outside.js';
import { podChecks } from './probe/pod.js';
import { sealChecks } from './probe/seal.js';
import { seccompChecks } from './probe/seccomp.js';
import { PROMISES, type PromiseName } from './promises.js';
import { proxyChecks } from './proxy.js';

export type Verdict = 'passed' | 'failed' | 'known risk' | 'untried';

export interface Finding extends Omit<Check, 'run' | 'inPod'> {
  verdict: Verdict;
  /** What was measured, what went wrong, or why it could not be tried. */
  detail: string;
  ms: number;
}

export interface Row extends Record<'passed' | 'failed' | 'knownRisks' | 'untried', number> {
  promise: PromiseName;
  statement: string;
  verdict: Verdict | 'partly tried';
}

export interface Selection {
  promises?: readonly string[] | undefined;
  places?: readonly string[] | undefined;
  /** Selects only the checks whose name contains this text. */
  match?: string | undefined;
  /** Whether containers are Pods. */
  pods?: boolean | undefined;
}

export interface VerifyOptions extends HarnessOptions {
  signal?: AbortSignal;
  onFinding?(finding: Finding): void;
}

function checksOf(place: Place): Check[] {
  return [
    ...(place === 'command' ? [] : [...corpusChecks(place), ...sealChecks(place)]),
    ...(place === 'isolate' ? [] : [...insideChecks(place), ...seccompChecks(place), ...outsideChecks(place)]),
    ...(place === 'command' ? [...leftoverChecks(), ...proxyChecks()] : []),
  ];
}

const NOT_IN_POD = 'this needs a Docker engine, or differs in a Pod: see "On Kubernetes" in SECURITY.md';

/** A check that a Pod cannot take is still listed, so that the report does not claim more than was tried. */
function checksInPods(place: Place): Check[] {
  const own = place === 'command' ? podChecks() : [];
  const others = checksOf(place).filter(({ name }) => !own.some((check) => check.name === name));
  const untried = (): Promise<never> => Promise.reject(new CheckUntried(NOT_IN_POD));
  return [...others.map((check) => (place === 'isolate' || check.inPod ? check : { ...check, run: untried })), ...own];
}

export function selectChecks({ promises, places, match = '', pods }: Selection): Check[] {
  return PLACES.filter((place) => !places || places.includes(place))
    .flatMap(pods ? checksInPods : checksOf)
    .filter(
      ({ promise, name }) =>
        (!promises || promises.includes(promise)) && name.toLowerCase().includes(match.toLowerCase()),
    );
}

/** Whether the sandbox found the machine too slow to start a runner. No guest ran, so no promise was put to the test. */
const gaveUpWaiting = (error: Error): boolean =>
  error instanceof HardwallError &&
  (error.code === 'QUEUE_STALLED' ||
    (error.code === 'DOCKER_UNAVAILABLE' && error.message.includes('no answer in')) ||
    (error.code === 'RUNNER_UNAVAILABLE' && error.message.includes('said nothing for')));

function verdictOf(error: Error): Verdict {
  if (error instanceof KnownRisk) return 'known risk';
  return error instanceof CheckUntried || gaveUpWaiting(error) ? 'untried' : 'failed';
}

async function attempt(harness: Harness, { run, promise, place, name }: Check): Promise<Finding> {
  const since = performance.now();
  const [verdict, detail] = await run(harness).then(
    (measured) => ['passed', measured ?? ''] as const,
    (error: Error) => [verdictOf(error), error.message] as const,
  );
  return { promise, place, name, verdict, detail, ms: Math.round(performance.now() - since) };
}

/**
 * Runs the checks one at a time. They measure this process's CPU time and memory, so nothing else should be running in
 * it.
 */
export async function runChecks(checks: Check[], { signal, onFinding, ...options }: VerifyOptions): Promise<Finding[]> {
  const harness = await Harness.open(options);
  const findings: Finding[] = [];
  try {
    for (const [at, check] of checks.entries()) {
      if (!signal?.aborted && check.place !== checks[at - 1]?.place) await harness.switchPlace(check.place);
      const finding = await attempt(
        harness,
        signal?.aborted ? { ...check, run: () => Promise.reject(new CheckUntried('interrupted')) } : check,
      );
      findings.push(finding);
      onFinding?.(finding);
    }
  } finally {
    await harness.close();
  }
  return findings;
}

export function summarise(findings: Finding[]): Row[] {
  const byPromise = Map.groupBy(findings, ({ promise }) => promise);
  return (Object.keys(PROMISES) as PromiseName[])
    .filter((promise) => byPromise.has(promise))
    .map((promise) => {
      const count = (wanted: Verdict): number =>
        byPromise.get(promise)!.filter(({ verdict }) => verdict === wanted).length;
      const [passed, failed, untried] = [count('passed'), count('failed'), count('untried')];
      const knownRisks = count('known risk');
      const verdictIfNoneFailed = !passed ? 'untried' : untried ? 'partly tried' : 'passed';
      const verdict = failed ? 'failed' : knownRisks ? 'known risk' : verdictIfNoneFailed;
      return { promise, statement: PROMISES[promise], verdict, passed, failed, knownRisks, untried };
    });
}
