// These functions run in a container, with all of Node's API. Each is sent there as source text, so it must not refer
// to anything outside itself.

export interface ContainerView {
  status: string;
  limits: string;
  mounts: string;
  interfaces: string[];
  routes: string[];
  resolver: string;
  environment: Record<string, string | undefined>;
  processes: string[];
  descriptors: string[];
  devices: string[];
  /** The entries of /proc that have content, and the files of /sys that are visible, if those are `masked`. */
  proc: string[];
  sys: string[];
  /** The paths in /run that have content. */
  run: string[];
  writable: string[];
  /** The error code with which each attempt failed, or `allowed` if it succeeded. */
  refusals: { root: string; secret: string; uidMap: string };
}

export function inspectContainer({ secretFile, masked }: { secretFile: string; masked: boolean }): ContainerView {
  const fs = process.getBuiltinModule('node:fs');
  function attempt<T>(action: () => T, otherwise: T): T {
    try {
      return action();
    } catch {
      return otherwise;
    }
  }
  function refusal(action: () => unknown): string {
    try {
      action();
      return 'allowed';
    } catch (error) {
      return (error as NodeJS.ErrnoException).code!;
    }
  }
  const read = (path: string): string => attempt(() => fs.readFileSync(path, 'latin1'), '');
  const lines = (path: string): string[] => read(path).split('\n').filter(Boolean);
  const list = (path: string): string[] => attempt(() => fs.readdirSync(path), []);
  const below = (path: string): string[] =>
    attempt(() => fs.lstatSync(path).isDirectory(), false)
      ? list(path).flatMap((name) => below(`${path}/${name}`))
      : [path];
  const hasContent = (path: string): boolean => list(path).length > 0 || read(path) !== '';
  const isDevice = (path: string): boolean => [0o020000, 0o060000].includes(fs.lstatSync(path).mode & 0o170000);
  const folders = new Set([
    '/',
    '/tmp',
    '/dev/shm',
    '/hardwall',
    ...lines('/proc/self/mounts').map((line) => line.split(' ')[1]!),
  ]);
  const descriptors = list('/proc/self/fd').map((fd) => attempt(() => fs.readlinkSync(`/proc/self/fd/${fd}`), ''));

  return {
    status: read('/proc/self/status'),
    limits: read('/proc/self/limits'),
    mounts: read('/proc/self/mounts'),
    interfaces: read('/proc/self/net/dev').match(/\w+(?=:)/g) ?? [],
    routes: [...lines('/proc/self/net/route').slice(1), ...lines('/proc/self/net/ipv6_route')],
    resolver: read('/etc/resolv.conf'),
    environment: { ...process.env },
    processes: list('/proc').filter((name) => /^\d+$/.test(name) && Number(name) !== process.pid),
    descriptors: descriptors.filter(Boolean),
    devices: below('/dev').filter(isDevice),
    proc: (masked ? list('/proc') : []).filter((name) => !/^\d+$/.test(name) && hasContent(`/proc/${name}`)),
    sys: (masked ? below('/sys') : []).filter((path) => fs.lstatSync(path).isFile()),
    run: list('/run')
      .map((name) => `/run/${name}`)
      .filter(hasContent),
    writable: [...folders].filter(
      (folder) => refusal(() => fs.closeSync(fs.openSync(`${folder}/new`, 'w'))) === 'allowed',
    ),
    refusals: {
      root: refusal(() => fs.openSync('/new', 'w')),
      secret: refusal(() => fs.readFileSync(secretFile)),
      uidMap: refusal(() => fs.writeSync(fs.openSync('/proc/self/uid_map', 'r+'), `0 ${process.getuid!()} 1`)),
    },
  };
}

export function readFiles(paths: string[]): string[] {
  const fs = process.getBuiltinModule('node:fs');
  return paths.map((path) => (fs.existsSync(path) ? fs.readFileSync(path, 'latin1') : ''));
}

export function tryConnect({ host, port }: { host: string; port: number }): Promise<string | undefined> {
  return new Promise((resolve) => {
    const socket = process.getBuiltinModule('node:net').connect(port, host);
    socket.on('connect', () => {
      resolve('connected');
      socket.destroy();
    });
    socket.on('error', (error: NodeJS.ErrnoException) => resolve(error.code));
  });
}

export function fillMemory(mebibytes: number): number {
  return Array.from({ length: mebibytes }, () => Buffer.alloc(2 ** 20, 1)).length;
}

/** Starts this many threads, which do nothing but wait. */
export function startThreads(count: number): Promise<string> {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  for (let n = 0; n < count; n++) new Worker('setTimeout(() => {}, 2000)', { eval: true });
  return Promise.resolve('started');
}
