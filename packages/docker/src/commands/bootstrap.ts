// Builds a Debian root file system with mmdebstrap, so that an image can be made without a container registry.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { HardwallError } from '@hardwall/protocol/errors';

/** On a Debian host we use the host's own APT sources, because they name a mirror that it can reach. */
const APT_SOURCE_FILES = ['/etc/apt/sources.list.d/debian.sources', '/etc/apt/sources.list'];
const EXCLUDED_PATHS = ['/usr/share/doc/*', '/usr/share/man/*', '/usr/share/info/*', '/usr/share/locale/*'];

/** Returns the host's Debian suite and APT source files. On any other system it returns `stable` and no sources. */
export async function debianRelease(): Promise<{ suite: string; sources: string[] }> {
  const release = await readFile('/etc/os-release', 'utf8').catch(() => '');
  const suite = /^ID=debian$/m.test(release) ? /^VERSION_CODENAME=(\w+)$/m.exec(release)?.[1] : undefined;
  return suite
    ? { suite, sources: APT_SOURCE_FILES.filter((file) => existsSync(file)) }
    : { suite: 'stable', sources: [] };
}

/** Writes a Debian system with these packages to `tarball`. The file appears only once it is complete. */
export async function bootstrap(packages: string[], tarball: string, signal: AbortSignal): Promise<void> {
  const { suite, sources } = await debianRelease();
  await mkdir(dirname(tarball), { recursive: true });
  const partialFile = `${tarball}.${randomUUID()}.tar`;
  const args = [
    '--variant=essential',
    ...packages.map((name) => `--include=${name}`),
    ...EXCLUDED_PATHS.map((path) => `--dpkgopt=path-exclude=${path}`),
    // Some packages create links in these folders while they install, and fail if the folders are missing.
    '--dpkgopt=path-include=/usr/share/man/man[1-9]',
    '--dpkgopt=path-include=/usr/share/doc/*/copyright',
    // mmdebstrap copies the host's name and DNS settings into the system. They do not belong in an image.
    '--customize-hook=rm -f "$1/etc/hostname" "$1/etc/resolv.conf"',
    suite,
    partialFile,
    ...sources,
  ];
  try {
    const child = spawn('mmdebstrap', args, {
      stdio: ['ignore', 'ignore', process.stderr.isTTY ? 'inherit' : 'pipe'],
      signal,
    });
    let stderrTail = '';
    child.stderr?.setEncoding('utf8').on('data', (text: string) => (stderrTail = (stderrTail + text).slice(-2000)));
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
        `mmdebstrap failed. Check the packages' names, and that Debian's mirror can be reached.\n${stderrTail}`.trim(),
      );
    }
    await rename(partialFile, tarball);
  } finally {
    await rm(partialFile, { force: true });
  }
}
