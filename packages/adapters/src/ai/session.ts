import type { Workspace, WorkspaceRequest } from '@hardwall/sdk';
import type { Experimental_SandboxSession as Session } from 'ai';
import { stderrNote, exitCodeOf, shellLine } from '../shell-line.js';
import { sessionFiles } from './session-files.js';

type RunOptions = Parameters<Session['run']>[0];

function requestFor({ command, workingDirectory, env, abortSignal }: RunOptions): WorkspaceRequest {
  abortSignal?.throwIfAborted();
  return { ...shellLine(command), cwd: workingDirectory, env, signal: abortSignal };
}

async function run(workspace: Workspace, options: RunOptions): Promise<Awaited<ReturnType<Session['run']>>> {
  // The result keeps only the start and end of a long stream, so we count the full length as the output arrives.
  const decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
  const lengths = { stdout: 0, stderr: 0 };
  const result = await workspace.exec({
    ...requestFor(options),
    onOutput: ({ stream, bytes }) => (lengths[stream] += decoders[stream].decode(bytes, { stream: true }).length),
  });
  options.abortSignal?.throwIfAborted();

  const note = stderrNote(result);
  const { maxOutputLength } = options;
  return {
    exitCode: exitCodeOf(result),
    stdout: result.stdout.slice(0, maxOutputLength),
    stderr: (result.stderr + note).slice(0, maxOutputLength),
    ...(maxOutputLength !== undefined && {
      stdoutLength: lengths.stdout + decoders.stdout.decode().length,
      stderrLength: lengths.stderr + decoders.stderr.decode().length + note.length,
    }),
  };
}

async function spawn(
  workspace: Workspace,
  options: RunOptions & { stdin?: boolean },
): Promise<Awaited<ReturnType<Session['spawn']>>> {
  const { stdin, stdout, stderr, result, kill } = await workspace.spawn(requestFor(options));
  if (!options.stdin) stdin.close().catch(() => {});
  async function wait(): Promise<{ exitCode: number }> {
    const ended = await result;
    if (ended.status === 'cancelled') options.abortSignal?.throwIfAborted();
    return { exitCode: exitCodeOf(ended) };
  }
  return { stdout, stderr, wait, kill, ...(options.stdin && { stdin }) };
}

/** Adapts a workspace to the AI SDK's `experimental_sandbox`. Its image needs `sh`. You must close the workspace. */
export function sandboxSession(workspace: Workspace): Session {
  return {
    description:
      `A Linux container with no network. Commands start in ${workspace.root}, where files last between them. ` +
      'The file tools reach only that folder. What a command leaves running is killed when it ends.',
    ...sessionFiles(workspace),
    run: (options) => run(workspace, options),
    spawn: ((options) => spawn(workspace, options)) as Session['spawn'],
  };
}
