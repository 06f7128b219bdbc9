import { NODE_PROGRAM_PATH, NODE_WORKING_DIRECTORY } from '@hardwall/protocol/node-modules';
import type { Library } from '../library.js';
import { builtin, defineLazily } from '../stdlib/node/builtin.js';
import { codedError, requireInteger, unavailableMembers } from '../stdlib/node/errors.js';
import { MACHINE } from '../stdlib/node/machine.js';
import { flush, takeLine } from '../stdlib/node/output.js';
import { inputStream, OutputStream } from '../stdlib/node/stdio.js';
import { dropTicks, nextTick, runTicks } from '../stdlib/node/ticks.js';
import { host } from '../stdlib/scope.js';

const EMITTER_METHODS = `on once off addListener removeListener removeAllListeners prependListener prependOnceListener
  emit listeners listenerCount eventNames setMaxListeners getMaxListeners`.split(/\s+/);

// What changes is kept out of the `process` object, which `freezeIntrinsics` freezes.
let directory = NODE_WORKING_DIRECTORY;
let exitCode: number | undefined;
let emitter: NodeJS.EventEmitter | undefined;
let ending = false;

function setExitCode(code: unknown): void {
  const number = typeof code === 'string' && /^-?\d+$/.test(code) ? Number(code) : (code ?? undefined);
  if (number !== undefined) requireInteger('code', number, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  exitCode = number;
}

/** Is thrown to unwind the stack after the run has ended. */
const exitSignal = Object.freeze(Object.assign(new Error('process.exit() was called.'), { name: 'ExitError' }));

function exit(code?: unknown): never {
  if (code !== undefined) setExitCode(code);
  if (!ending) host.exit();
  throw exitSignal;
}

function end(failed: boolean): number {
  ending = true;
  try {
    if (emitter?.listenerCount('exit')) emitter.emit('exit', failed ? exitCode || 1 : (exitCode ?? 0));
  } catch (error) {
    if (!failed && error !== exitSignal) throw error;
  } finally {
    ending = false;
    emitter?.removeAllListeners('exit');
    dropTicks();
    flush();
  }
  const code = exitCode ?? 0;
  exitCode = undefined;
  return code;
}

function offer(event: string, error: unknown): boolean {
  // As in Node, a rejection that nothing listens for counts as an exception.
  return emitter !== undefined && (emitter.emit(event, error) || emitter.emit('uncaughtException', error));
}

function hrtime(since: [number, number] = [0, 0]): [number, number] {
  const nanoseconds = host.now() * 1e6 - since[0] * 1e9 - since[1];
  return [Math.floor(nanoseconds / 1e9), nanoseconds % 1e9];
}
hrtime.bigint = (): bigint => BigInt(host.now()) * 1_000_000n;

function chdir(path: string): void {
  const fs = builtin('fs');
  if (!fs.statSync(path).isDirectory()) throw codedError(Error, 'ENOTDIR', `ENOTDIR: not a directory, chdir '${path}'`);
  directory = fs.realpathSync(path);
}

/** As in Node, a value becomes a string when it is assigned. */
const environment = (): object =>
  new Proxy({}, { set: (variables, name, value) => Reflect.set(variables, name, `${value}`) });

const process = {
  title: 'node',
  version: `v${MACHINE.nodeVersion}`,
  versions: { node: MACHINE.nodeVersion },
  release: { name: 'node' },
  platform: MACHINE.platform,
  arch: MACHINE.arch,
  execPath: MACHINE.execPath,
  argv0: 'node',
  execArgv: [],
  features: {},
  pid: 1,
  ppid: 0,
  get exitCode(): number | undefined {
    return exitCode;
  },
  set exitCode(code: unknown) {
    setExitCode(code);
  },
  exit,
  abort: () => exit(134),
  nextTick,
  hrtime,
  uptime: () => host.now() / 1000,
  cwd: () => directory,
  chdir,
  umask: () => 0o022,
  getuid: () => MACHINE.uid,
  geteuid: () => MACHINE.uid,
  getgid: () => MACHINE.uid,
  getegid: () => MACHINE.uid,
  // Nothing inside an isolate can measure these. They are here because programs print them beside their real work.
  memoryUsage: Object.assign(() => ({ rss: 0, heapTotal: 0, heapUsed: 0, external: 0, arrayBuffers: 0 }), {
    rss: () => 0,
  }),
  cpuUsage: () => ({ user: 0, system: 0 }),
  emitWarning(warning: unknown, type: unknown = 'Warning'): void {
    const name = typeof type === 'string' ? type : ((type as { type?: string }).type ?? 'Warning');
    host.log('warn', warning instanceof Error ? `${warning}` : `${name}: ${warning}`);
  },
  getBuiltinModule: (specifier: string) => builtin(specifier),
  ...unavailableMembers('process', 'kill binding dlopen', 'It has no other processes and no native code.'),
  [Symbol.toStringTag]: 'process',
};

defineLazily(process, {
  env: environment,
  argv: () => [MACHINE.execPath, NODE_PROGRAM_PATH],
  stdout: () => new OutputStream('log', 1),
  stderr: () => new OutputStream('error', 2),
  stdin: inputStream,
});

for (const name of EMITTER_METHODS) {
  Reflect.set(process, name, (...args: unknown[]) => {
    emitter ??= new (builtin('events').EventEmitter)();
    const result: unknown = Reflect.apply(Reflect.get(emitter, name), emitter, args);
    return result === emitter ? process : result;
  });
}

export default (() => {
  host.whenUsed(() => host.attachProcess({ takeLine, runTicks, offer, end }));
  return { process };
}) satisfies Library<object>;
