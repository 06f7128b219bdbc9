import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { RUNNER_MOUNT } from '@hardwall/protocol/command';
import { type Entry, readFolder } from '../image/archive.js';

/**
 * The path of the script that starts `tool-script`, which is the part of `hardwall-tool` that needs Node.
 *
 * It must start Node through our dynamic loader, even in an image that has no shell. That takes several
 * arguments, and a #! line allows only one. So `tool-script` names this second script as its interpreter. The kernel
 * appends a script's path after the #! argument, and this path contains a colon so that the loader reads it as a list
 * of folders. The resulting command is:
 *
 * ld.so --library-path /hardwall/lib:/hardwall/launch node tool-script …
 */
const LAUNCHER = `${RUNNER_MOUNT}/lib:${RUNNER_MOUNT}/launch`;

const script = (path: string, text: string): Entry => ({
  name: path.slice(1),
  mode: 0o755,
  content: Buffer.from(text),
});

/** Lists the files that the runner image needs in order to run commands, apart from those in dist/runner. */
export async function commandEntries(packageRoot: string, arch: string): Promise<Entry[]> {
  const root = RUNNER_MOUNT.slice(1);
  const addons = ['linux', 'musl'].map(async (flavour) => ({
    name: `${root}/koffi/${flavour}.node`,
    mode: 0o644,
    content: await readFile(join(packageRoot, `dist/koffi/${flavour}_${arch}.node`)),
  }));
  const program = async (built: string, path: string): Promise<Entry> => ({
    name: `${root}/${path}`,
    mode: 0o755,
    content: await readFile(join(packageRoot, `dist/${built}/${arch}`)),
  });
  return [
    ...(await readFolder(join(packageRoot, 'images/command'), root)),
    ...(await Promise.all(addons)),
    await program('launcher', 'runner/launcher'),
    await program('tool-client', 'tools/hardwall-tool'),
    script(LAUNCHER, `#!${RUNNER_MOUNT}/lib/ld.so --library-path\n`),
    script(
      `${RUNNER_MOUNT}/runner/tool-script`,
      `#!${LAUNCHER} ${RUNNER_MOUNT}/bin/node\nrequire('./tool-command.cjs');\n`,
    ),
  ];
}
