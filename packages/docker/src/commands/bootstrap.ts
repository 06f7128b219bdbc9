import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { HardwallError } from '@hardwall/protocol/errors';

/** A Debian machine's own sources come first, since they name the mirror that it can reach. */
const SOURCES = ['/etc/apt/sources.list.d/debian.sources', '/etc/apt/sources.list'];
const LEFT_OUT = ['/usr/share/doc/*', '/usr/share/man/*', '/usr/share/info/*', '/usr/share/locale/*'];

/** The suite and, where this machine is Debian, its sources. */
export async function debianRelease(): Promise<{ suite: string; sources: string[] }> {
  const release = await readFile('/etc/os-release', 'utf8').catch(() => '');
  const suite = /^ID=debian$/m.test(release) ? /^VERSION_CODENAME=(\w+)$/m.exec(release)?.[1] : undefined;
  return suite ? { suite, sources: SOURCES.filter((file) => existsSync(file)) } : { suite: 'stable', sources: [] };
}

/** Writes a Debian system with these packages to `tarball`, which appears only when it is whole. */
export async function bootstrap(packages: string[], tarball: string, signal: AbortSignal): Promise<void> {
  const { suite, sources } = await debianRelease();
  await mkdir(dirname(tarball), { recursive: true });
  const draft = `${tarball}.${randomUUID()}.tar`;
  const args = [
    '--variant=essential',
    ...packages.map((name) => `--include=${name}`),
    ...LEFT_OUT.map((path) => `--dpkgopt=path-exclude=${path}`),
    // Some packages link their manuals into these folders, and fail without them.
    '--dpkgopt=path-include=/usr/share/man/man[1-9]',
    '--dpkgopt=path-include=/usr/share/doc/*/copyright',
    // mmdebstrap copies in this machine's name and resolver.
    '--customize-hook=rm -f "$1/etc/hostname" "$1/etc/resolv.conf"',
    suite,
    draft,
    ...sources,
  ];
  try {
    const child = spawn('mmdebstrap', args, {
      stdio: ['ignore', 'ignore', process.stderr.isTTY ? 'inherit' : 'pipe'],
      signal,
    });
    let lastWords = '';
    child.stderr?.setEncoding('utf8').on('data', (text: string) => (lastWords = (lastWords + text).slice(-2000)));
    const [code] = await once(child, 'close').catch((cause: NodeJS.ErrnoException) => {
      if (cause.code !== 'ENOENT') throw cause;
      throw new HardwallError(
        'IMAGE_MISSING',
        '--bootstrap needs mmdebstrap, on Linux. Run `apt-get install mmdebstrap`, or build without --bootstrap.',
      );
    });
    if (code !== 0) {
      throw new HardwallError(
        'IMAGE_MISSING',
        `mmdebstrap failed. Check the packages' names, and that Debian's mirror can be reached.\n${lastWords}`.trim(),
      );
    }
    await rename(draft, tarball);
  } finally {
    await rm(draft, { force: true });
  }
}
