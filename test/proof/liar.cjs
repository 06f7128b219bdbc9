// Stands in for the runner. It takes each run's code for a script of its own, with all of Node and the helpers below.

const { stdin, stdout } = process;

function frame(header, payload = Buffer.alloc(0)) {
  const text = Buffer.from(typeof header === 'string' ? header : JSON.stringify(header));
  return Buffer.concat([lengths(text.length, payload.length), text, payload]);
}

function lengths(first, second) {
  const prefix = Buffer.alloc(8);
  prefix.writeUInt32BE(first, 0);
  prefix.writeUInt32BE(second, 4);
  return prefix;
}

const packed = (text) => Buffer.concat([lengths(Buffer.byteLength(text), 0), Buffer.from(text)]);
const write = (...pieces) => new Promise((done) => stdout.write(Buffer.concat(pieces), done));
const call = (id, name, text = '[]') => frame({ type: 'call', call: id, service: 'tool', name }, packed(text));

function obey({ run, code }) {
  const started = frame({ type: 'started', run });
  const result = (text, changes) =>
    frame({ type: 'result', run, cpuMs: 0, residentBytes: 0, state: 'free', ...changes }, packed(text));
  const helpers = { frame, lengths, packed, write, call, started, result, run };
  const AsyncFunction = (async () => {}).constructor;
  void new AsyncFunction(...Object.keys(helpers), code)(...Object.values(helpers));
}

let held = Buffer.alloc(0);
stdin.on('data', (chunk) => {
  held = Buffer.concat([held, chunk]);
  for (let end; held.length >= 8 && held.length >= (end = 8 + held.readUInt32BE(0) + held.readUInt32BE(4));) {
    const header = JSON.parse(held.toString('utf8', 8, 8 + held.readUInt32BE(0)));
    held = held.subarray(end);
    if (header.type === 'run') obey(header);
  }
});
stdin.on('end', () => process.exit());
stdout.on('error', () => process.exit());
void write(frame({ type: 'ready' }));
