export type Verdict = { ok: true; value: unknown } | { ok: false; reason: string };

export interface Mismatch {
  path: readonly PropertyKey[];
  message: string;
}

/** A reason lists this many mismatches, and counts the rest. */
export const MISMATCHES_SHOWN = 5;
const MAX_SEGMENTS = 12;
const MAX_KEY = 64;
const MAX_MESSAGE = 300;

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

function field(path: Mismatch['path']): string {
  const segments = path.slice(0, MAX_SEGMENTS).map((segment) => {
    const key = cut(String(segment), MAX_KEY);
    if (/^\d+$/.test(key)) return `[${key}]`;
    return /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  });
  return segments.join('').replace(/^\./, '') + (path.length > MAX_SEGMENTS ? '…' : '');
}

/** Paths and messages may quote the guest's value, so each is cut. */
export function refusal(mismatches: readonly Mismatch[], total = mismatches.length): Verdict {
  const parts = mismatches
    .slice(0, MISMATCHES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${field(path)}: ` : '') + cut(message, MAX_MESSAGE));
  if (total > parts.length) parts.push(`and ${total - parts.length} more`);
  return { ok: false, reason: parts.join('; ') || 'the value does not match the schema' };
}
