// Puts a command's files into its container, and removes the temporary ones afterwards. We do not wait for a removal,
// because the runner takes requests in order. We ignore its failure, because the command may have removed the file.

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

/** The caller's own files stay. */
export function unstage(container: CommandContainer, job: CommandJob): void {
  const { build } = job.plan;
  removeSource(container, job);
  if (build) requestFile(container, { type: 'remove', area: 'scratch', path: build, recursive: true }).catch(() => {});
}
