/**
 * The promises that `hardwall verify` checks. SECURITY.md states each in full, and a test keeps the two lists in step.
 */
export const PROMISES = {
  fresh: 'A run finds nothing of an earlier one',
  memory: "A runner's memory is bounded",
  deadline: 'A run ends at its deadline',
  ambient: 'A guest has no authority that it was not given',
  tools: 'Only declared tools run, and results are not forged',
  size: 'No guest can swamp the caller',
  seal: 'Native code in a runner reaches no file, socket or other process',
  privilege: 'A container has no privilege, and can gain none',
  files: "A container has none of the host's files or processes",
  network: 'A container has no network',
  limits: "The kernel enforces a container's limits",
  seccomp: 'Dangerous system calls kill, and unlisted ones do nothing',
  wipe: 'A command finds nothing of an earlier one with its tenant',
  proxy: 'A command with a network reaches only what is allowed',
  secrets: 'A command uses its secrets without seeing them',
} as const;

export type PromiseName = keyof typeof PROMISES;
