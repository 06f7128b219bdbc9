import type { ProcessLoad } from '@hardwall/protocol/command';
import { listProcesses, type ProcessEntry } from './processes/ownership.js';

const countTasks = (entries: ProcessEntry[]): number => entries.reduce((sum, { threads }) => sum + threads, 0);

/** Counts what the commands are using, so that the host can tell whether there is room for another. */
export function measureLoad(): ProcessLoad {
  const all = listProcesses();
  const newest = Math.max(...all.map(({ session }) => session));
  return {
    tasks: countTasks(all),
    active: new Set(all.filter(({ active }) => active).map(({ session }) => session)).size,
    newest: countTasks(all.filter(({ session }) => session === newest)),
  };
}
