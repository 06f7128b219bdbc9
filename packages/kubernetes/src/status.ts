// Reads what a Pod's status says about its start and its end.

import { HardwallError } from '@hardwall/protocol/errors';
import type { RunnerEnd } from '@hardwall/protocol/process';
import type { V1ContainerStatus, V1Pod } from '@kubernetes/client-node';
import { LINK, RUNNER } from './manifest.js';

const EXIT_SIGSYS = 159;
const PULL_FAILED = /^(ErrImage|ImagePullBackOff|InvalidImageName)/;

export const statusesOf = ({ status }: V1Pod): V1ContainerStatus[] => [
  ...(status?.initContainerStatuses ?? []),
  ...(status?.containerStatuses ?? []),
];

const runnerState = (pod: V1Pod): V1ContainerStatus['state'] =>
  statusesOf(pod).find(({ name }) => name === RUNNER)?.state;

const sentence = ({ reason, message }: { reason?: string; message?: string }): string =>
  [reason, message].filter(Boolean).join(': ');

/** Says why the cluster is taking the Pod away, if it is. */
function removal(pod: V1Pod | undefined): string | undefined {
  const disruption = pod?.status?.conditions?.find(
    ({ type, status }) => type === 'DisruptionTarget' && status === 'True',
  );
  if (disruption) return `its Pod was evicted (${sentence(disruption)})`;
  if (!pod || pod.metadata?.deletionTimestamp) return 'something else deleted its Pod';
  return pod.status?.phase === 'Failed' && pod.status.reason
    ? `its node ended its Pod (${sentence(pod.status)})`
    : undefined;
}

/** Says what a Pod that has not started is waiting for. */
export function waitingFor(pod: V1Pod): string {
  const unscheduled = pod.status?.conditions?.find(({ type, status }) => type === 'PodScheduled' && status === 'False');
  const waiting = unscheduled ?? statusesOf(pod).find(({ state }) => state?.waiting)?.state?.waiting;
  return waiting ? sentence(waiting) : (pod.status?.phase ?? 'Pending');
}

/** Gives true once the runner's container is running, and throws if it never will. */
export function hasStarted(pod: V1Pod | undefined): true | undefined {
  const failed = (why: string): HardwallError =>
    new HardwallError('RUNNER_UNAVAILABLE', `a runner could not start: ${why}`, { retryable: true });
  const removed = removal(pod);
  if (removed) throw failed(`${removed}. Try again.`);
  for (const { name, image, state } of statusesOf(pod!)) {
    if (PULL_FAILED.test(state?.waiting?.reason ?? '')) {
      const advice =
        "Check its name. For a private registry, add imagePullSecrets to the namespace's default service account.";
      throw new HardwallError(
        'IMAGE_MISSING',
        `the node could not pull ${image} (${sentence(state!.waiting!)}).\n${advice}`,
      );
    }
    const ended = state?.terminated;
    if (ended && name !== LINK && (name === RUNNER || ended.exitCode !== 0)) {
      const advice =
        'Check that `kubernetes.runnerImage` is what `hardwall image runner` built, for the architecture of the nodes.';
      throw failed(`its container "${name}" ended with exit code ${ended.exitCode} (${sentence(ended)}).\n${advice}`);
    }
  }
  return runnerState(pod!)?.running ? true : undefined;
}

/** Gives the cause of a runner's end, once the status shows one. */
export function endOf(pod: V1Pod | undefined): RunnerEnd | undefined {
  const removed = removal(pod);
  if (removed) return { cause: 'crashed', detail: removed };
  const ended = runnerState(pod!)?.terminated;
  if (!ended) return undefined;
  const detail = `exit code ${ended.exitCode}`;
  if (ended.reason === 'OOMKilled') return { cause: 'out-of-memory', detail };
  return { cause: ended.exitCode === EXIT_SIGSYS ? 'policy-violation' : 'crashed', detail };
}
