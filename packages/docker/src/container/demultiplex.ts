const HEADER_BYTES = 8;
const STDOUT = 1;

/**
 * Splits Docker's multiplexed attach stream into stdout and stderr. Bytes are passed on as they arrive, so nothing is
 * buffered here, whatever length a header claims.
 */
export function demultiplexer(
  onStdout: (bytes: Buffer) => void,
  onStderr: (bytes: Buffer) => void,
): (chunk: Buffer) => void {
  const header = Buffer.alloc(HEADER_BYTES);
  let filled = 0;
  let remaining = 0;
  return (chunk) => {
    for (let at = 0; at < chunk.length;) {
      if (remaining > 0) {
        const piece = chunk.subarray(at, at + remaining);
        at += piece.length;
        remaining -= piece.length;
        (header[0] === STDOUT ? onStdout : onStderr)(piece);
        continue;
      }
      const copied = chunk.copy(header, filled, at);
      at += copied;
      filled = (filled + copied) % HEADER_BYTES;
      if (filled === 0) remaining = header.readUInt32BE(4);
    }
  };
}
