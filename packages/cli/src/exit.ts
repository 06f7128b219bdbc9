/** `failed`: the program ran and did not end `ok`. `usage`: a mistake in the command or in the machine's set-up. */
export const EXIT = { ok: 0, failed: 1, usage: 2 } as const;

/** Printed without a stack, and ends the command with `EXIT.usage`. */
export class UsageError extends Error {}
