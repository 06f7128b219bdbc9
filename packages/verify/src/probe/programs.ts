// Runs a plain program, with no isolate around it, in either kind of container.

import { NODE_COMMAND } from '@hardwall/docker';
import type { ExecResult, Workspace } from '@hardwall/sdk';
import { Untried } from '../check.js';
import type { Lab } from '../lab.js';
import { assemble, type Call } from './assemble.js';

export type Walled = 'container' | 'command';

export interface Ending {
  stdout: string;
  /** For a system call that the profile forbids. */
  killed: boolean;
  detail: string;
}

/** Takes the first line of defence away from one probe, to show that the second holds alone. */
export const NO_FILTER = JSON.stringify({ defaultAction: 'SCMP_ACT_ALLOW' });

const AT_ONCE = 3;

function endingOf({ stdout, stderr, status, exitCode }: ExecResult): Ending {
  return { stdout, killed: status === 'policy-violation', detail: `${status}, exit code ${exitCode} ${stderr}`.trim() };
}

function workspaceOf(lab: Lab, seccomp: string | undefined): Promise<Workspace> {
  return seccomp ? lab.once(seccomp, () => lab.openWorkspace(seccomp)) : lab.workspace();
}

/** `script` travels as text, so it may use nothing from around it. */
export function nodeCommand<T>(script: (input: T) => unknown, input: T): { command: string; args: string[] } {
  const source = `Promise.resolve((${script})(${JSON.stringify(input)})).then((seen) => console.log(JSON.stringify(seen)))`;
  return { command: NODE_COMMAND[0]!, args: [...NODE_COMMAND.slice(1), '-e', source] };
}

export async function runScript<T, R>(
  lab: Lab,
  place: Walled,
  script: (input: T) => R,
  input: T,
  seccomp?: string,
): Promise<Awaited<R>> {
  await lab.facts();
  const { command, args } = nodeCommand(script, input);
  const { stdout, detail } =
    place === 'command'
      ? endingOf(await (await workspaceOf(lab, seccomp)).exec({ command, args }))
      : await lab.engine.runInstead({ command: [command, ...args], ...(seccomp && { seccomp }) });
  if (!stdout) throw new Error(`the probe did not report: ${detail}`);
  return JSON.parse(stdout) as Awaited<R>;
}

/** Runs each list of raw system calls as a process of its own. Each character of its output is one call's errno. */
export async function runCalls(lab: Lab, place: Walled, lists: Call[][], seccomp?: string): Promise<Ending[]> {
  if ((await lab.facts()).architecture !== 'amd64') throw new Untried('raw system calls are tried only on x86-64');
  const programs = new Map(lists.map((calls, index) => [`probe-${index}`, assemble(calls)]));
  const endings: Ending[] = [];
  if (place === 'command') {
    const workspace = await workspaceOf(lab, seccomp);
    for (const [name, content] of programs) {
      endings.push(
        endingOf(await workspace.exec({ command: `./${name}`, files: { [name]: { content, mode: 0o755 } } })),
      );
    }
    return endings;
  }
  return lab.engine.withImage(programs, async (image) => {
    const queue = [...programs.keys()].entries();
    async function work(): Promise<void> {
      for (const [index, name] of queue) {
        const end = await lab.engine.runInstead({ image, command: [`/${name}`], ...(seccomp && { seccomp }) });
        endings[index] = { ...end, killed: end.cause === 'policy-violation' };
      }
    }
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    return endings;
  });
}

export function errnosOf({ stdout }: Ending): number[] {
  return [...stdout].map((character) => character.charCodeAt(0));
}
