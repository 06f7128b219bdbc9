// Runs a probe program directly, without an isolate, in either kind of container.

import type { ExecResult, Workspace } from '@hardwall/sdk';
import type { Harness } from '../harness.js';
import { assemble, type Call } from './assemble.js';
import { nodeCommand } from './node-command.js';

export type ContainerPlace = 'container' | 'command';

export interface ProbeResult {
  stdout: string;
  /** Whether the process was killed for making a system call that the seccomp profile forbids. */
  killed: boolean;
  detail: string;
}

/**
 * A seccomp profile that allows everything. A probe runs under it to show that the other defences hold without seccomp.
 */
export const NO_FILTER = JSON.stringify({ defaultAction: 'SCMP_ACT_ALLOW' });

const CONCURRENCY = 3;

function toProbeResult({ stdout, stderr, status, exitCode }: ExecResult): ProbeResult {
  return { stdout, killed: status === 'policy-violation', detail: `${status}, exit code ${exitCode} ${stderr}`.trim() };
}

function workspaceOf(harness: Harness, seccomp: string | undefined): Promise<Workspace> {
  return seccomp ? harness.once(seccomp, () => harness.openWorkspace(seccomp)) : harness.workspace();
}

export async function runScript<T, R>(
  harness: Harness,
  place: ContainerPlace,
  script: (input: T) => R,
  input: T,
  seccomp?: string,
): Promise<Awaited<R>> {
  await harness.facts();
  const { command, args } = nodeCommand(script, input);
  const { stdout, detail } =
    place === 'command'
      ? toProbeResult(await (await workspaceOf(harness, seccomp)).exec({ command, args }))
      : await harness.engine.runProbe({ command: [command, ...args], ...(seccomp && { seccomp }) });
  if (!stdout) throw new Error(`the probe did not report: ${detail}`);
  return JSON.parse(stdout) as Awaited<R>;
}

/** Runs each list of raw system calls in a process of its own. Each character of its stdout is one call's errno. */
export async function runCalls(
  harness: Harness,
  place: ContainerPlace,
  lists: Call[][],
  seccomp?: string,
): Promise<ProbeResult[]> {
  const { architecture } = await harness.facts();
  const programs = new Map(lists.map((calls, index) => [`probe-${index}`, assemble(architecture, calls)]));
  const results: ProbeResult[] = [];
  if (place === 'command') {
    const workspace = await workspaceOf(harness, seccomp);
    for (const [name, content] of programs) {
      results.push(
        toProbeResult(await workspace.exec({ command: `./${name}`, files: { [name]: { content, mode: 0o755 } } })),
      );
    }
    return results;
  }
  return harness.engine.withImage(programs, async (image) => {
    const queue = [...programs.keys()].entries();
    async function work(): Promise<void> {
      for (const [index, name] of queue) {
        const end = await harness.engine.runProbe({ image, command: [`/${name}`], ...(seccomp && { seccomp }) });
        results[index] = { ...end, killed: end.cause === 'policy-violation' };
      }
    }
    await Promise.all(Array.from({ length: CONCURRENCY }, work));
    return results;
  });
}

export function errnosOf({ stdout }: ProbeResult): number[] {
  return [...stdout].map((character) => character.charCodeAt(0));
}
