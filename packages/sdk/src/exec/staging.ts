// Puts a command's files into its container, and removes the temporary ones afterwards. We do not wait for a removal,
// because the runner takes requests in order. We ignore its failure, because the command may have removed the file.

import { posix } from 'node:path';
import { HOME_DIRECTORY, SCRATCH_ROOT } from '@hardwall/protocol/command';
import type { CommandContainer } from './container.js';
import { requestFile, writeFiles } from './file-requests.js';
import type { CommandJob } from './job.js';

export async function stage(container: CommandContainer, { plan, files }: CommandJob): Promise<void> {
  const build = plan.build && requestFile(container, { type: 'mkdir', area: 'scratch', path: plan.build });
  await Promise.all([build, writeFiles(container, files)]);
}

export function removeSource(container: CommandContainer, { plan }: CommandJob): void {
  const [source] = plan.files;
  if (source && !source.area)
    requestFile(container, { type: 'remove', path: source.path, recursive: false }).catch(() => {});
}

/** Go leaves tens of megabytes in its cache, which would count against the program's memory. */
export async function removeCompilerCache(container: CommandContainer): Promise<void> {
  const path = `${posix.relative(SCRATCH_ROOT, HOME_DIRECTORY)}/.cache`;
  await requestFile(container, { type: 'remove', area: 'scratch', path, recursive: true }).catch(() => {});
}

/** The caller's own files stay. */
export function unstage(container: CommandContainer, job: CommandJob): void {
  const { build } = job.plan;
  removeSource(container, job);
  if (build) requestFile(container, { type: 'remove', area: 'scratch', path: build, recursive: true }).catch(() => {});
}
