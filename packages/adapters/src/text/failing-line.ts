/** How many characters to show on each side of the failure. Minified code may be a single very long line. */
const CONTEXT_CHARS = 80;

/** Returns the line of `code` that an error points at, split in two at the error's column. */
export function failingLine(
  code: string,
  { line, column = 1 }: { line?: number; column?: number },
): { before: string; from: string } | undefined {
  const text = line === undefined ? undefined : code.split(/\r\n|[\n\r\u2028\u2029]/, line)[line - 1];
  if (text === undefined) return undefined;
  const [before, from] = [text.slice(0, column - 1), text.slice(column - 1)];
  return {
    before: before.length > CONTEXT_CHARS ? `…${before.slice(-CONTEXT_CHARS).toWellFormed()}` : before,
    from: from.length > CONTEXT_CHARS ? `${from.slice(0, CONTEXT_CHARS).toWellFormed()}…` : from,
  };
}
