// Makes seccomp/program-v1.json from program-traces.json and program-policy.mjs. Run `pnpm format` after it.

import { readFileSync, writeFileSync } from 'node:fs';
import { conditional, ENOSYS, killed, relatedCalls, refusedThoughTraced, runner } from './program-policy.mjs';

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), 'utf8'));

export function deriveProfile() {
  const traced = Object.values(readJson('program-traces.json')).flatMap((calls) => calls.split(' '));
  const fatal = killed.flatMap(({ names }) => names).filter((name) => traced.includes(name));
  if (fatal.length > 0) throw new Error(`A preset makes calls that would kill it: ${fatal.join(', ')}`);

  // A system call that appears in several groups is kept only in the first.
  const placed = new Set(conditional.flatMap(({ names }) => names));
  /**
   * @param {string} action
   * @param {{ comment: string, names: string[] }} group
   */
  const rule = (action, { comment, names }) => {
    const fresh = [...new Set(names)].filter((name) => !placed.has(name)).sort();
    for (const name of fresh) placed.add(name);
    return { comment, names: fresh, action };
  };
  const used = {
    comment: "Traced from the presets' compilers and programs.",
    names: traced.filter((name) => !refusedThoughTraced.includes(name)),
  };
  // The isolate's profile names every known system call, so it supplies the names for the final rule.
  /** @type {{ defaultAction: string, defaultErrnoRet: number, archMap: unknown, syscalls: { names: string[] }[] }} */
  const { defaultAction, defaultErrnoRet, archMap, syscalls } = readJson('../../seccomp/isolate-v1.json');
  const rest = {
    comment: 'Everything else gets ENOSYS. The calls are named because Docker 20.10 ignores defaultErrnoRet.',
    names: syscalls.flatMap(({ names }) => names),
  };
  return {
    defaultAction,
    defaultErrnoRet,
    archMap,
    syscalls: [
      ...[runner, used, ...relatedCalls].map((group) => rule('SCMP_ACT_ALLOW', group)),
      ...conditional,
      ...killed.map((group) => rule('SCMP_ACT_KILL_PROCESS', group)),
      { ...rule('SCMP_ACT_ERRNO', rest), errnoRet: ENOSYS },
    ],
  };
}

if (import.meta.main) {
  writeFileSync(new URL('../../seccomp/program-v1.json', import.meta.url), JSON.stringify(deriveProfile()));
}
