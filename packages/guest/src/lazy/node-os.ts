import { NODE_WORKING_DIRECTORY } from '@hardwall/protocol/node-modules';
import type { Library } from '../library.js';
import { MACHINE } from '../stdlib/node/machine.js';

const MEMORY_BYTES = 2 ** 30;
const { platform, arch, user, uid } = MACHINE;

const os = {
  EOL: '\n',
  devNull: '/dev/null',
  constants: { signals: { SIGHUP: 1, SIGINT: 2, SIGKILL: 9, SIGTERM: 15 }, errno: {}, priority: {} },
  platform: () => platform,
  type: () => 'Linux',
  arch: () => arch,
  machine: () => 'x86_64',
  endianness: () => 'LE',
  release: () => '0.0.0',
  version: () => '0.0.0',
  hostname: () => 'sandbox',
  tmpdir: () => '/tmp',
  homedir: () => NODE_WORKING_DIRECTORY,
  userInfo: () => ({ uid, gid: uid, username: user, homedir: NODE_WORKING_DIRECTORY, shell: null }),
  availableParallelism: () => 1,
  cpus: () => [{ model: 'sandbox', speed: 0, times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 } }],
  totalmem: () => MEMORY_BYTES,
  freemem: () => MEMORY_BYTES,
  loadavg: () => [0, 0, 0],
  uptime: () => process.uptime(),
  networkInterfaces: () => ({}),
  getPriority: () => 0,
};

export default (() => ({ os })) satisfies Library<object>;
