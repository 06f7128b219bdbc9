import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const bin = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** Starts the built command. `done` gives its exit code and all that it printed. */
export function startCli(args: string[], { cwd, env }: { cwd?: string; env?: Record<string, string> } = {}) {
  const child = spawn(process.execPath, [bin, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  // The command may refuse its input before it has read it all.
  child.stdin.on('error', () => {});
  return { child, done: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

export function cli(args: string[], { stdin, ...options }: Parameters<typeof startCli>[1] & { stdin?: string } = {}) {
  const { child, done } = startCli(args, options);
  child.stdin.end(stdin);
  return done;
}

/** A temporary folder with these files in it, for `using`. */
export function folderWith(files: Record<string, string | Uint8Array>) {
  const folder = mkdtempDisposableSync(join(tmpdir(), 'hardwall-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder.path, name), content);
  return folder;
}
