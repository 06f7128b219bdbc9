// Checks the files of /proc and /sys that are made up for a command.

import { cpuFiles, procFiles } from '@hardwall/docker';
import { assertEqual } from '../assertions.js';
import type { Check } from '../check.js';
import { COMMAND_LIMITS, type Harness } from '../harness.js';
import { runScript } from './programs.js';
import { readFiles } from './scripts.js';

/** What the files must hold, by path. It is worked out from the limits alone, so it has no value of the host's. */
export async function madeUpFiles(harness: Harness): Promise<Map<string, string>> {
  const { architecture } = await harness.facts();
  const machine = { memoryMb: COMMAND_LIMITS.memoryMb, cores: COMMAND_LIMITS.cpus, architecture };
  const under = (folder: string, files: Record<string, string>): [string, string][] =>
    Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]);
  return new Map([...under('/proc', procFiles(machine)), ...under('/sys/devices/system/cpu', cpuFiles(machine))]);
}

/** Says whether a command gets the files. On an engine that cannot mount them, they are masked. */
export async function hasMadeUpFiles(harness: Harness): Promise<boolean> {
  const [meminfo] = await runScript(harness, 'command', readFiles, ['/proc/meminfo']);
  return meminfo === (await madeUpFiles(harness)).get('/proc/meminfo');
}

export const madeUpCheck: Check = {
  promise: 'files',
  place: 'command',
  name: "the memory, processors, uptime and load in /proc and /sys are made up, and not the host's",
  async run(harness) {
    const wanted = await madeUpFiles(harness);
    const paths = [...wanted.keys()];
    const texts = await runScript(harness, 'command', readFiles, paths);
    const others = paths.filter((path, at) => texts[at] !== '' && texts[at] !== wanted.get(path));
    await harness.allowGvisorFailure(() => assertEqual('files with other content', others, []));
  },
};
