// A minimal container runner, which shows the lower bound on a run's cost. It loads the addon, and evaluates the code
// of one small frame in a bare isolate.

const ivm = require('isolated-vm');

const context = new ivm.Isolate({ memoryLimit: 128 }).createContextSync();

/**
 * Encodes text and bytes behind their two lengths. Both a frame and a value inside one have this layout.
 * @param {string} text
 * @param {Buffer} bytes
 */
function joined(text, bytes = Buffer.alloc(0)) {
  const lengths = Buffer.alloc(8);
  lengths.writeUInt32BE(Buffer.byteLength(text), 0);
  lengths.writeUInt32BE(bytes.length, 4);
  return Buffer.concat([lengths, Buffer.from(text), bytes]);
}

/** @type {(header: object, payload?: Buffer) => Buffer} */
const frame = (header, payload) => joined(JSON.stringify(header), payload);

process.stdin.on('data', async (chunk) => {
  // Parse the header of the last frame in the chunk, because a `hello` frame may come before it.
  const text = chunk.toString();
  const { run, code } = JSON.parse(text.slice(text.lastIndexOf('{"type":')));
  if (!code) return;
  const value = await context.eval(`JSON.stringify((() => {${code}})())`);
  const result = { type: 'result', run, cpuMs: 0, residentBytes: 0, state: 'spent' };
  process.stdout.write(Buffer.concat([frame({ type: 'started', run }), frame(result, joined(value))]));
});
process.stdout.write(frame({ type: 'ready' }));
