import { createSandbox, type RunOptions } from '@hardwall/sdk';
import { GVISOR, type LabOptions } from './lab.js';
import { ProbeEngine, type EngineFacts } from './probe/engine.js';
import { runChecks, selectChecks } from './verify.js';

export interface Diagnosis {
  subject: string;
  /** `note`: it works, and could be safer or could not be seen. */
  state: 'ok' | 'note' | 'broken';
  /** What was found and, unless it is `ok`, the mend. */
  detail: string;
}

/** The part of the engine's `/info` that only the doctor reads. */
interface Versions {
  ServerVersion: string;
  KernelVersion: string;
  CgroupVersion?: string;
  CgroupDriver: string;
}

const say = (subject: string, state: Diagnosis['state'], detail: string): Diagnosis => ({ subject, state, detail });

async function tryRun(subject: string, trust: RunOptions['trust'], { runtime }: LabOptions): Promise<Diagnosis> {
  const sandbox = createSandbox({ trust, pool: { isolates: 1, containers: 1 }, docker: { runtime } });
  try {
    const result = await sandbox.run('6 * 7');
    if (result.status !== 'ok') return say(subject, 'broken', result.error.message);
    return say(
      subject,
      'ok',
      trust === 'untrusted' ? 'a program ran in a container' : 'isolated-vm loaded, and a program ran',
    );
  } catch (error) {
    return say(subject, 'broken', (error as Error).message);
  } finally {
    await sandbox.close();
  }
}

/** An engine that lacks seccomp or a controller is refused before this. */
function describeEngine({ info, architecture, sandboxedRuntime }: EngineFacts): Diagnosis[] {
  const { ServerVersion, KernelVersion, CgroupVersion = '1', CgroupDriver } = info as unknown as Versions;
  const remapped = info.SecurityOptions?.some((option) => /name=(userns|rootless)/.test(option));
  const gvisor = Object.keys(info.Runtimes ?? {}).find((name) => GVISOR.test(name));
  return [
    say('Engine', 'ok', `Docker ${ServerVersion} on ${architecture}, Linux ${KernelVersion}`),
    say('cgroups', 'ok', `v${CgroupVersion} (${CgroupDriver}), with memory, swap, pids and cpu`),
    sandboxedRuntime
      ? say('seccomp', 'note', 'this runtime need not apply the profiles. gVisor does so only with --oci-seccomp')
      : say('seccomp', 'ok', 'the engine applies profiles'),
    remapped
      ? say('User namespaces', 'ok', "a container's uids are not the host's")
      : say(
          'User namespaces',
          'note',
          'off. For one more layer, set "userns-remap" in daemon.json, or use rootless Docker',
        ),
    gvisor
      ? say('gVisor', 'ok', `installed; \`docker: { runtime: '${gvisor}' }\` selects it`)
      : say(
          'gVisor',
          'note',
          "not installed, so containers share the host's kernel. Install runsc and add it to daemon.json",
        ),
  ];
}

/** Tries each part for real, and tells of each as it is known. */
export async function* diagnose(options: LabOptions & { signal?: AbortSignal }): AsyncGenerator<Diagnosis> {
  const { node, v8 } = process.versions;
  yield say('Node', 'ok', `${node} with V8 ${v8}, on ${process.platform}-${process.arch}`);
  yield await tryRun('Isolates', 'semi-trusted', options);

  const engine = new ProbeEngine(options.runtime);
  try {
    yield* describeEngine(await engine.facts());
  } catch (error) {
    return yield say('Engine', 'broken', (error as Error).message);
  } finally {
    await engine.close();
  }
  yield await tryRun('Containers', 'untrusted', options);

  const limits = selectChecks({ promises: ['limits'], places: ['command'] });
  for (const { name, verdict, detail } of await runChecks(limits, options)) {
    if (verdict === 'passed') yield say('Limits', 'ok', name);
    else if (verdict === 'known risk')
      yield say('Limits', 'note', `${name}: not under gVisor. See the known risks in SECURITY.md`);
    else if (verdict === 'untried') yield say('Limits', 'note', `${name}: untried, since ${detail}`);
    else
      yield say(
        'Limits',
        'broken',
        `${name}: ${detail}\nRun no untrusted code here until the engine's cgroups are mended.`,
      );
  }
}
