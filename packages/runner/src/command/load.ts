import { readdirSync, readFileSync } from 'node:fs';
import type { ProcessLoad } from '@hardwall/protocol/command';

/** Counts what the commands are using, so that the host can tell whether there is room for another. */
export function measureLoad(): ProcessLoad {
  let tasks = 0;
  const active = new Set<string>();
  const newest = { session: 0, tasks: 0 };
  for (const pid of readdirSync('/proc')) {
    if (!/^\d+$/.test(pid) || pid === '1') continue;
    let stat: string;
    try {
      stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    } catch {
      continue; // The process has gone.
    }
    // The fields are counted from after the program's name, which may hold any text.
    const { 0: state, 3: session, 17: threads } = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const count = Number(threads) || 1;
    tasks += count;
    if (Number(session) > newest.session) Object.assign(newest, { session: Number(session), tasks: 0 });
    if (Number(session) === newest.session) newest.tasks += count;
    if (state === 'R' || state === 'D') active.add(session!);
  }
  return { tasks, active: active.size, newest: newest.tasks };
}
