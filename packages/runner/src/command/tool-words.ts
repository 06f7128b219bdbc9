// The runner's side of `hardwall-tool`, whose exchange tool-client/README.md describes.

/** The first byte of each answer. */
const [PRINT, FAIL, USE_NODE] = [0, 1, 2];
const VALUE_PREFIX = Buffer.from('{"value":');

/** The runner parses these words in its own small heap. A longer call goes through Node, in the command's memory. */
export const MAX_WORDS_BYTES = 128 * 1024;
export const NOT_A_PLAIN_CALL = Buffer.of(USE_NODE);

/** Gives the line of JSON that these arguments stand for, or nothing if they are not a name followed by JSON. */
export function callFromWords(bytes: Buffer): Buffer | undefined {
  const [name, ...words] = bytes.toString().split('\0').slice(1, -1);
  if (bytes.at(-1) !== 0 || name === undefined || name === '--help') return undefined;
  try {
    return Buffer.from(JSON.stringify({ path: [name], args: words.map((word): unknown => JSON.parse(word)) }));
  } catch {
    return undefined;
  }
}

/** Turns a line of JSON from the host into what the client is to print. */
export function answerInWords(given: Uint8Array): Buffer {
  const line = Buffer.from(given.buffer, given.byteOffset, given.length);
  if (line.subarray(0, VALUE_PREFIX.length).equals(VALUE_PREFIX))
    return Buffer.concat([Buffer.of(PRINT), line.subarray(VALUE_PREFIX.length, -'}\n'.length), Buffer.from('\n')]);
  const { error } = JSON.parse(line.toString());
  return Buffer.concat([Buffer.of(FAIL), Buffer.from(`hardwall-tool: ${error.name}: ${error.message}\n`)]);
}
