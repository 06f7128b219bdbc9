export type Verdict = { ok: true; value: unknown } | { ok: false; reason: string };

export interface Mismatch {
  path: readonly PropertyKey[];
  message: string;
}

/** An error message lists at most this many mismatches, and says how many more there are. */
export const MISMATCHES_SHOWN = 5;
const MAX_SEGMENTS = 12;
const MAX_KEY = 64;
const MAX_MESSAGE = 300;

function truncate(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

function formatPath(path: Mismatch['path']): string {
  const segments = path.slice(0, MAX_SEGMENTS).map((segment) => {
    const key = truncate(String(segment), MAX_KEY);
    if (/^\d+$/.test(key)) return `[${key}]`;
    return /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  });
  return segments.join('').replace(/^\./, '') + (path.length > MAX_SEGMENTS ? '…' : '');
}

/** Describes a failed validation. Paths and messages may quote the guest's value, so each is truncated. */
export function refusal(mismatches: readonly Mismatch[], total = mismatches.length): Verdict {
  const parts = mismatches
    .slice(0, MISMATCHES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${formatPath(path)}: ` : '') + truncate(message, MAX_MESSAGE));
  if (total > parts.length) parts.push(`and ${total - parts.length} more`);
  return { ok: false, reason: parts.join('; ') || 'the value does not match the schema' };
}
