/** Characters shown on each side of the failure, since minified code is one long line. */
const REACH = 80;

/** The line of `code` that an error points at, split at its column. */
export function failingLine(
  code: string,
  { line, column = 1 }: { line?: number; column?: number },
): { before: string; from: string } | undefined {
  const text = line === undefined ? undefined : code.split(/\r\n|[\n\r\u2028\u2029]/, line)[line - 1];
  if (text === undefined) return undefined;
  const [before, from] = [text.slice(0, column - 1), text.slice(column - 1)];
  return {
    before: before.length > REACH ? `…${before.slice(-REACH).toWellFormed()}` : before,
    from: from.length > REACH ? `${from.slice(0, REACH).toWellFormed()}…` : from,
  };
}
