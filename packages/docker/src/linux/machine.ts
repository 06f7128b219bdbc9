// The made-up files of /proc and /sys. They describe a container's limits, and hold no value of the host's.

export interface Machine {
  memoryMb: number;
  cores: number;
  /** The engine's architecture, as Docker names it. */
  architecture: string;
}

/** The files never change, so the machine is always idle, and has been up for a minute since 1 January 2020. */
const BOOT_TIME = 1_577_836_800;
const UPTIME_SECONDS = 60;
const TICKS_PER_SECOND = 100;

const UNUSED_MEMORY =
  `Buffers Cached SwapCached Active Inactive SwapTotal SwapFree Dirty Writeback AnonPages Mapped Shmem Slab
  SReclaimable SUnreclaim Committed_AS`.split(/\s+/);

const lines = (items: string[]): string => items.map((item) => `${item}\n`).join('');
const indices = (count: number): number[] => [...Array(count).keys()];

function meminfo({ memoryMb }: Machine): string {
  const row = (name: string, kilobytes: number): string => `${`${name}:`.padEnd(16)}${`${kilobytes}`.padStart(8)} kB`;
  const all = (name: string): string => row(name, Math.round(memoryMb * 1024));
  return lines([
    ...['MemTotal', 'MemFree', 'MemAvailable'].map(all),
    ...UNUSED_MEMORY.map((name) => row(name, 0)),
    all('CommitLimit'),
  ]);
}

function stat({ cores }: Machine): string {
  const times = (count: number): string => `0 0 0 ${count * UPTIME_SECONDS * TICKS_PER_SECOND} 0 0 0 0 0 0`;
  return lines([
    `cpu  ${times(cores)}`,
    ...indices(cores).map((core) => `cpu${core} ${times(1)}`),
    'intr 0',
    'ctxt 0',
    `btime ${BOOT_TIME}`,
    'processes 1',
    'procs_running 1',
    'procs_blocked 0',
    'softirq 0 0 0 0 0 0 0 0 0 0 0',
  ]);
}

/** Names only the features that every processor of the architecture has, so that no program relies on a missing one. */
function cpuinfo({ cores, architecture }: Machine): string {
  const arm64 = [
    'BogoMIPS\t: 50.00',
    'Features\t: fp asimd',
    'CPU implementer\t: 0x00',
    'CPU architecture: 8',
    'CPU variant\t: 0x0',
    'CPU part\t: 0x000',
    'CPU revision\t: 0',
  ];
  const amd64 = (core: number): string[] => [
    'vendor_id\t: Hardwall',
    'cpu family\t: 6',
    'model\t\t: 0',
    'model name\t: Hardwall virtual CPU',
    'stepping\t: 0',
    'cpu MHz\t\t: 1000.000',
    'cache size\t: 1024 KB',
    'physical id\t: 0',
    `siblings\t: ${cores}`,
    `core id\t\t: ${core}`,
    `cpu cores\t: ${cores}`,
    'flags\t\t: fpu tsc cx8 cmov mmx fxsr sse sse2 syscall lm',
    'bogomips\t: 2000.00',
  ];
  return lines(
    indices(cores).flatMap((core) => [`processor\t: ${core}`, ...(architecture === 'arm64' ? arm64 : amd64(core)), '']),
  );
}

/** The files of /proc, by name. The container runtime allows a mount over these and very few others. */
export const procFiles = (machine: Machine): Record<string, string> => ({
  cpuinfo: cpuinfo(machine),
  loadavg: '0.00 0.00 0.00 1/1 1\n',
  meminfo: meminfo(machine),
  stat: stat(machine),
  swaps: 'Filename\t\t\t\tType\t\tSize\t\tUsed\t\tPriority\n',
  uptime: `${UPTIME_SECONDS}.00 ${UPTIME_SECONDS * machine.cores}.00\n`,
});

/** Writes a set of CPUs as the kernel does: in hexadecimal, with a comma after each 32 bits. */
const cpuMask = (bits: bigint): string => bits.toString(16).replace(/\B(?=(.{8})+$)/g, ',');

/** The files of /sys/devices/system/cpu, by path. The cores are in one package, and have one thread each. */
export function cpuFiles({ cores }: Machine): Record<string, string> {
  const all = cores > 1 ? `0-${cores - 1}` : '0';
  const topology = (core: number): [string, string | number][] =>
    Object.entries({
      core_id: core,
      physical_package_id: 0,
      core_cpus_list: core,
      thread_siblings_list: core,
      thread_siblings: cpuMask(1n << BigInt(core)),
      core_siblings_list: all,
      core_siblings: cpuMask((1n << BigInt(cores)) - 1n),
    }).map(([name, value]) => [`cpu${core}/topology/${name}`, value]);
  const lists = Object.entries({ online: all, possible: all, present: all, offline: '', kernel_max: 8191 });
  return Object.fromEntries([...lists, ...indices(cores).flatMap(topology)].map(([path, text]) => [path, `${text}\n`]));
}
