// Implements `hardwall doctor`: checks that this machine can run isolates and containers, and says what to fix.
import { runtimeName, workerNode } from '@hardwall/protocol/worker-node';
import { createSandbox, type RunOptions } from '@hardwall/sdk';
import { askAdmission, type Cluster } from './cluster.js';
import { backendOptions, GVISOR, Harness, type HarnessOptions } from './harness.js';
import { ProbeEngine, type EngineFacts } from './probe/engine.js';
import { hasMadeUpFiles } from './probe/made-up.js';
import { podChecks } from './probe/pod.js';
import { whyUnsealed } from './probe/seal.js';
import { runChecks, selectChecks, type VerifyOptions } from './verify.js';

export interface Diagnosis {
  subject: string;
  /** `note` means that the subject works but could be safer, or that it could not be checked. */
  state: 'ok' | 'note' | 'broken';
  /** What was found and, unless the state is `ok`, how to fix it. */
  detail: string;
}

/** The part of the engine's `/info` that only the doctor reads. */
interface Versions {
  ServerVersion: string;
  KernelVersion: string;
  CgroupVersion?: string;
  CgroupDriver: string;
}

const diagnosis = (subject: string, state: Diagnosis['state'], detail: string): Diagnosis => ({
  subject,
  state,
  detail,
});

async function describeNode(): Promise<Diagnosis> {
  try {
    const { versions, arch, execPath } = await workerNode();
    const chosen = process.env.HARDWALL_NODE
      ? `, from HARDWALL_NODE (${execPath}); this process runs on ${runtimeName(process.versions)}`
      : '';
    return diagnosis('Node', 'ok', `${versions.node} with V8 ${versions.v8}, on ${process.platform}-${arch}${chosen}`);
  } catch (error) {
    return diagnosis('Node', 'broken', (error as Error).message);
  }
}

async function tryRun(subject: string, trust: RunOptions['trust'], options: HarnessOptions): Promise<Diagnosis> {
  const sandbox = createSandbox({ trust, pool: { isolates: 1, containers: 1 }, ...backendOptions(options) });
  try {
    const result = await sandbox.run('6 * 7', { limits: { timeoutMs: 60_000 } });
    if (result.status !== 'ok') return diagnosis(subject, 'broken', result.error.message);
    return diagnosis(
      subject,
      'ok',
      trust === 'untrusted' ? 'a program ran in a container' : 'isolated-vm loaded, and a program ran',
    );
  } catch (error) {
    return diagnosis(subject, 'broken', (error as Error).message);
  } finally {
    await sandbox.close();
  }
}

async function trySeal(place: 'isolate' | 'container', options: HarnessOptions): Promise<Diagnosis> {
  const subject = place === 'isolate' ? 'Isolates' : 'Containers';
  try {
    const reason = await whyUnsealed(place, options);
    if (!reason) return diagnosis(subject, 'ok', 'the runner seals itself with seccomp before it takes a program');
    const reach = place === 'isolate' ? 'your files and network' : "all that the container's profile allows";
    const advice = `An escape from V8 would have ${reach}. \`requireSeal: true\` refuses such a runner`;
    return diagnosis(subject, 'note', `the runner is not sealed: ${reason}\n${advice}`);
  } catch (error) {
    return diagnosis(subject, 'broken', (error as Error).message);
  }
}

async function tryMadeUpFiles(options: HarnessOptions): Promise<Diagnosis> {
  const harness = await Harness.open(options);
  try {
    return (await hasMadeUpFiles(harness))
      ? diagnosis('Containers', 'ok', 'a command has a user name, and sees its own memory and processors in /proc')
      : diagnosis(
          'Containers',
          'note',
          "the engine cannot mount a command's made-up /proc files and user name, so `ps`, `free` and `whoami` may " +
            "fail. It must allow read-only bind mounts from its own volumes' folders",
        );
  } catch (error) {
    return diagnosis('Containers', 'broken', (error as Error).message);
  } finally {
    await harness.close();
  }
}

/** seccomp and cgroups need no check here, because connecting fails on an engine that lacks either. */
function describeEngine({ info, architecture, podman, sandboxedRuntime }: EngineFacts): Diagnosis[] {
  const { ServerVersion, KernelVersion, CgroupVersion = '1', CgroupDriver } = info as unknown as Versions;
  const remapped = info.SecurityOptions?.some((option) => /name=(userns|rootless)/.test(option));
  // Podman lists every runtime that it knows of, installed or not.
  const gvisor = !podman && Object.keys(info.Runtimes ?? {}).find((name) => GVISOR.test(name));
  return [
    diagnosis(
      'Engine',
      'ok',
      `${podman ? 'Podman' : 'Docker'} ${ServerVersion} on ${architecture}, Linux ${KernelVersion}`,
    ),
    diagnosis('cgroups', 'ok', `v${CgroupVersion} (${CgroupDriver}), with memory, swap, pids and cpu`),
    sandboxedRuntime
      ? diagnosis('seccomp', 'note', 'this runtime need not apply the profiles. gVisor does so only with --oci-seccomp')
      : diagnosis('seccomp', 'ok', 'the engine applies profiles'),
    remapped
      ? diagnosis('User namespaces', 'ok', "a container's uids are not the host's")
      : diagnosis(
          'User namespaces',
          'note',
          `off. For one more layer, ${podman ? 'use Podman as an ordinary user' : 'set "userns-remap" in daemon.json, or use rootless Docker'}`,
        ),
    gvisor
      ? diagnosis('gVisor', 'ok', `installed; \`docker: { runtime: '${gvisor}' }\` selects it`)
      : diagnosis(
          'gVisor',
          'note',
          `not ${podman ? 'looked for' : 'installed'}, so containers share the host's kernel${podman ? '' : '. Install runsc and add it to daemon.json'}`,
        ),
  ];
}

async function* checkLimits(options: VerifyOptions): AsyncGenerator<Diagnosis> {
  const checks = options.kubernetes ? podChecks() : selectChecks({ promises: ['limits'], places: ['command'] });
  const findings = await runChecks(checks, options);
  for (const { name, verdict, detail } of findings) {
    if (verdict === 'passed') yield diagnosis('Limits', 'ok', name);
    else if (verdict === 'known risk')
      yield diagnosis('Limits', 'note', `${name}: not under gVisor. See the known risks in SECURITY.md`);
    else if (verdict === 'untried') yield diagnosis('Limits', 'note', `${name}: untried, since ${detail}`);
  }
  const failed = findings.filter(({ verdict }) => verdict === 'failed');
  const causes = [...Map.groupBy(failed, ({ detail }) => detail)].map(
    ([detail, [first]]) => `${first!.name}: ${detail}`,
  );
  if (causes.length > 0)
    yield diagnosis('Limits', 'broken', [...causes, 'Run no untrusted code here until that is fixed.'].join('\n'));
}

async function* diagnoseCluster(cluster: Cluster, options: VerifyOptions): AsyncGenerator<Diagnosis> {
  try {
    const { server, restricted } = await askAdmission(cluster);
    yield diagnosis('Cluster', 'ok', `${server} admits a runner's Pod to ${cluster.namespace}`);
    yield restricted
      ? diagnosis('Pod Security', 'ok', 'the namespace refuses a Pod that may run as root')
      : diagnosis(
          'Pod Security',
          'note',
          'the namespace admits a Pod that may run as root. Label it pod-security.kubernetes.io/enforce=restricted',
        );
  } catch (error) {
    return yield diagnosis('Cluster', 'broken', (error as Error).message);
  }
  const runs = await tryRun('Containers', 'untrusted', options);
  yield runs;
  if (runs.state === 'ok') yield* checkLimits(options);
}

/**
 * Exercises each part of the sandbox, and yields each diagnosis as soon as it is known. It skips what depends on a broken
 * part, so that one cause is reported once.
 */
export async function* diagnose(options: VerifyOptions): AsyncGenerator<Diagnosis> {
  const node = await describeNode();
  yield node;
  if (node.state === 'broken') return;
  const isolates = await tryRun('Isolates', 'semi-trusted', options);
  yield isolates;
  if (isolates.state === 'ok') yield await trySeal('isolate', options);
  if (options.kubernetes) return yield* diagnoseCluster(options.kubernetes, options);

  const engine = new ProbeEngine(options.runtime);
  try {
    yield* describeEngine(await engine.facts());
  } catch (error) {
    return yield diagnosis('Engine', 'broken', (error as Error).message);
  } finally {
    await engine.close();
  }

  // Commands do not need the addon, so they may work where runs do not.
  const [runs, commands] = [await tryRun('Containers', 'untrusted', options), await tryMadeUpFiles(options)];
  if (runs.state === 'broken' && commands.state === 'broken')
    return yield { ...runs, detail: `${runs.detail}\nCommands fail too, so the limits were not checked.` };
  yield runs.detail === isolates.detail ? { ...runs, detail: 'runs fail for the same reason as isolates' } : runs;
  if (runs.state === 'ok') yield await trySeal('container', options);
  yield commands;
  if (commands.state !== 'broken') yield* checkLimits(options);
}
