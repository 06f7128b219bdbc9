// The two kinds of Pod. Both pass the `restricted` Pod Security level.

import { randomInt, randomUUID } from 'node:crypto';
import type { CommandSpec, RunnerSpec } from '@hardwall/protocol/backend';
import { RUNNER_MOUNT, WRITABLE_MOUNTS } from '@hardwall/protocol/command';
import { COMMAND_OPEN_FILES, COMMAND_RUNNER_COMMAND, COMMAND_STACK_BYTES } from '@hardwall/protocol/container';
import { NODE_COMMAND, RUNNER_ALLOWANCE, RUNNER_COMMAND } from '@hardwall/protocol/container';
import { MIB } from '@hardwall/protocol/limits';
import { type Confinement, EMPTY_FILE, HIDDEN_FILE, INIT_ROOT, OWN_FOLDER, POD_SCRIPT } from '@hardwall/protocol/pod';
import type { V1Container, V1Pod, V1PodSpec, V1VolumeMount } from '@kubernetes/client-node';

export interface PodSettings {
  runnerImage: string;
  runtimeClass?: string | undefined;
  startMs: number;
}

export const LABEL = ['app.kubernetes.io/name', 'hardwall-runner'] as const;
/** Tells another owner's sweep how long this Pod may rightly take to start. */
export const START_MS_ANNOTATION = 'hardwall/start-ms';
export const RUNNER = 'runner';
export const LINK = 'link';

/** The limit on processes counts all of a uid's on the node, so each Pod draws its own from a wide range. */
const UIDS = [1_000_000_000, 2_000_000_000] as const;
/** A waiting Pod uses no CPU, so it asks the scheduler for this share of its limit. */
const CPU_REQUEST_SHARE = 0.1;
const HELPER_BYTES = { link: 64 * MIB, fill: 128 * MIB };
/** The runner's copy is all that a Pod keeps on the node's disk. */
const DISK = '512Mi';
const RUNNER_LIMIT = 256;
/** An image could use these to run code of its own in the first process, before that has its filter. */
const UNSET = `LD_PRELOAD LD_AUDIT GCONV_PATH NODE_OPTIONS NODE_COMPILE_CACHE NODE_ICU_DATA OPENSSL_MODULES`.split(' ');

export const podCommand = (...args: string[]): string[] => [
  ...NODE_COMMAND,
  '--v8-pool-size=1',
  '--openssl-config=/dev/null',
  POD_SCRIPT,
  ...args,
];

function container(name: string, image: string, command: string[], memoryBytes: number, cpus = 1): V1Container {
  const millicores = (count: number): string => `${Math.ceil(count * 1000)}m`;
  // A container that asks for all of its memory is given no swap.
  const memory = `${Math.ceil(memoryBytes / MIB)}Mi`;
  return {
    name,
    image,
    imagePullPolicy: 'IfNotPresent',
    command,
    workingDir: '/',
    resources: {
      limits: { memory, cpu: millicores(cpus), 'ephemeral-storage': DISK },
      requests: {
        memory,
        cpu: millicores(name === LINK ? 0.01 : cpus * CPU_REQUEST_SHARE),
        'ephemeral-storage': '96Mi',
      },
    },
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } },
  };
}

function pod({ runtimeClass, startMs }: PodSettings, uid: number, spec: V1PodSpec): V1Pod {
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      // We choose the name, so that a request which is sent twice cannot make two Pods.
      name: `hardwall-${randomUUID()}`,
      labels: Object.fromEntries([LABEL]),
      annotations: { [START_MS_ANNOTATION]: String(startMs) },
    },
    spec: {
      restartPolicy: 'Never',
      terminationGracePeriodSeconds: 1,
      runtimeClassName: runtimeClass,
      hostname: 'hardwall',
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      // Otherwise /etc/resolv.conf would describe the cluster.
      dnsPolicy: 'None',
      dnsConfig: { nameservers: ['127.0.0.1'] },
      securityContext: {
        runAsNonRoot: true,
        runAsUser: uid,
        runAsGroup: uid,
        seccompProfile: { type: 'RuntimeDefault' },
      },
      ...spec,
    },
  };
}

const confined = (confinement: Confinement): string[] => podCommand('confine', JSON.stringify(confinement));

/** A sealed runner can signal no other process, so the link can share its container. */
export function runnerPod(settings: PodSettings, { memoryBytes, args = [] }: RunnerSpec): V1Pod {
  const command = confined({
    kind: 'runs',
    waitMs: settings.startMs,
    limits: { processes: [RUNNER_LIMIT, RUNNER_LIMIT], openFiles: [RUNNER_LIMIT, RUNNER_LIMIT] },
    command: [...RUNNER_COMMAND, ...args],
  });
  const runner = container(RUNNER, settings.runnerImage, command, memoryBytes + HELPER_BYTES.link / 2);
  return pod(settings, randomInt(...UIDS), { containers: [runner] });
}

/** The link has a container and a uid of its own, where a command cannot signal it. */
export function commandPod(settings: PodSettings, { image, cpus, memoryMb, pids, diskMb }: CommandSpec): V1Pod {
  const uid = randomInt(...UIDS);
  const processes = pids + RUNNER_ALLOWANCE.threads;
  const command = confined({
    kind: 'commands',
    waitMs: settings.startMs,
    limits: {
      processes: [processes, processes],
      openFiles: [COMMAND_OPEN_FILES, COMMAND_OPEN_FILES],
      fileBytes: [diskMb * MIB, diskMb * MIB],
      stackBytes: [COMMAND_STACK_BYTES.soft, COMMAND_STACK_BYTES.hard],
    },
    command: [...COMMAND_RUNNER_COMMAND],
  });
  const files: V1VolumeMount = { name: 'runner', mountPath: RUNNER_MOUNT };
  const writable = WRITABLE_MOUNTS.map((mountPath) => ({ name: mountPath.split('/').at(-1)!, mountPath }));

  const fill: V1Container = {
    ...container('fill', settings.runnerImage, podCommand('fill'), HELPER_BYTES.fill),
    volumeMounts: [files, ...writable].map(({ name, mountPath }) => ({ name, mountPath: INIT_ROOT + mountPath })),
  };
  // As a sidecar, it is stopped when the runner ends.
  const link = {
    ...container(LINK, settings.runnerImage, podCommand('idle'), HELPER_BYTES.link),
    restartPolicy: 'Always',
  };
  const runner: V1Container = {
    ...container(RUNNER, image, command, (memoryMb + RUNNER_ALLOWANCE.memoryMb) * MIB, cpus),
    env: UNSET.map((name) => ({ name, value: '' })),
    // The kubelet mounts a file of the node's disk here for anyone to write, and copies it into the Pod's status.
    terminationMessagePath: `${RUNNER_MOUNT}/${HIDDEN_FILE}`,
    volumeMounts: [
      { ...files, readOnly: true },
      { name: files.name, subPath: EMPTY_FILE, mountPath: '/etc/ld.so.preload', readOnly: true },
      { name: 'nothing', mountPath: '/dev/mqueue', readOnly: true },
      ...writable.map((mount) => ({ ...mount, subPath: OWN_FOLDER })),
    ],
  };
  // The Pod's own uid is also that of its pause process, which must not count as one of the command's.
  for (const { securityContext } of [fill, runner])
    Object.assign(securityContext!, { runAsUser: uid, runAsGroup: uid });
  return pod(settings, uid + 1, {
    initContainers: [fill, link],
    containers: [runner],
    volumes: [
      { name: files.name, emptyDir: { sizeLimit: DISK } },
      { name: 'nothing', emptyDir: {} },
      ...writable.map(({ name }) => ({ name, emptyDir: { medium: 'Memory', sizeLimit: `${diskMb}Mi` } })),
    ],
  });
}
