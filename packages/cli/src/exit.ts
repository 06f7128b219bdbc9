/**
 * The exit codes of the `hardwall` command. `failed` means that the program ran and its status was not `ok`. `usage`
 * means that the command line or the machine's set-up is wrong.
 */
export const EXIT = { ok: 0, failed: 1, usage: 2 } as const;

/** A mistake by the user. Its message is printed without a stack trace, and the command exits with `EXIT.usage`. */
export class UsageError extends Error {}
