// The least that a container's runner can do: load the addon, and evaluate a small frame's code in a bare isolate.

const ivm = require('isolated-vm');

const context = new ivm.Isolate({ memoryLimit: 128 }).createContextSync();

/** The form of a frame, and of a value inside one. */
function joined(text, bytes = Buffer.alloc(0)) {
  const lengths = Buffer.alloc(8);
  lengths.writeUInt32BE(Buffer.byteLength(text), 0);
  lengths.writeUInt32BE(bytes.length, 4);
  return Buffer.concat([lengths, Buffer.from(text), bytes]);
}

const frame = (header, payload) => joined(JSON.stringify(header), payload);

process.stdin.on('data', async (chunk) => {
  // The last frame's header: a `hello` may come before it.
  const text = chunk.toString();
  const { run, code } = JSON.parse(text.slice(text.lastIndexOf('{"type":')));
  if (!code) return;
  const value = await context.eval(`JSON.stringify((() => {${code}})())`);
  const result = { type: 'result', run, cpuMs: 0, residentBytes: 0, state: 'spent' };
  process.stdout.write(Buffer.concat([frame({ type: 'started', run }), frame(result, joined(value))]));
});
process.stdout.write(frame({ type: 'ready' }));
