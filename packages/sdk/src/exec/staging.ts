// What a job puts in its container before it runs, and takes away after. A removal is not waited for, since the runner
// takes requests in order, and may fail, since the command may have removed the file itself.

import type { CommandContainer } from './container.js';
import { requestFile, writeFiles } from './file-requests.js';
import type { Job } from './job.js';

export async function stage(container: CommandContainer, { program, files }: Job): Promise<void> {
  const build = program.build && requestFile(container, { type: 'mkdir', area: 'scratch', path: program.build });
  await Promise.all([build, writeFiles(container, files)]);
}

export function removeSource(container: CommandContainer, { program: { source } }: Job): void {
  if (source && !source.area)
    requestFile(container, { type: 'remove', path: source.path, recursive: false }).catch(() => {});
}

/** The caller's own files stay. */
export function unstage(container: CommandContainer, job: Job): void {
  const { build } = job.program;
  removeSource(container, job);
  if (build) requestFile(container, { type: 'remove', area: 'scratch', path: build, recursive: true }).catch(() => {});
}
