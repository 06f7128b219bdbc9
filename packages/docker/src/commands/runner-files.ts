import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { RUNNER_MOUNT } from '@hardwall/protocol/command';
import { type Entry, readFolder } from '../image/archive.js';

/**
 * `hardwall-tool` must start Node through its loader in an image with no shell, and a #! line takes one argument.
 * So it names this script as its interpreter. The kernel puts a script's path after that script's one argument, where
 * the loader reads it as a list: ld.so --library-path /hardwall/lib:/hardwall/launch node hardwall-tool …
 */
const LAUNCHER = `${RUNNER_MOUNT}/lib:${RUNNER_MOUNT}/launch`;

const script = (path: string, text: string): Entry => ({
  name: path.slice(1),
  mode: 0o755,
  content: Buffer.from(text),
});

/** What the runner image holds for commands, besides dist/runner. */
export async function commandEntries(packageRoot: string, arch: string): Promise<Entry[]> {
  const root = RUNNER_MOUNT.slice(1);
  const addons = ['linux', 'musl'].map(async (flavour) => ({
    name: `${root}/koffi/${flavour}.node`,
    mode: 0o644,
    content: await readFile(join(packageRoot, `dist/koffi/${flavour}_${arch}.node`)),
  }));
  return [
    ...(await readFolder(join(packageRoot, 'images/command'), root)),
    ...(await Promise.all(addons)),
    script(LAUNCHER, `#!${RUNNER_MOUNT}/lib/ld.so --library-path\n`),
    script(
      `${RUNNER_MOUNT}/tools/hardwall-tool`,
      `#!${LAUNCHER} ${RUNNER_MOUNT}/bin/node\nrequire('../runner/tool-command.cjs');\n`,
    ),
  ];
}
