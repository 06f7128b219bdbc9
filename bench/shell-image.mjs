import { execFileSync } from 'node:child_process';

const NAME = 'hardwall-bench-shell';

/**
 * Returns the name of an image that has `sh`. On Linux it is built from the host's own `sh`, so no registry is needed.
 */
export function shellImage() {
  if (process.platform !== 'linux') {
    execFileSync('docker', ['pull', '--quiet', 'busybox']);
    return 'busybox';
  }
  const libraries = execFileSync('ldd', ['/bin/sh'], { encoding: 'utf8' }).match(/\/\S+/g) ?? [];
  const files = ['/bin/sh', ...libraries].map((path) => path.slice(1));
  const input = execFileSync('tar', ['-chC', '/', ...files], { maxBuffer: Infinity });
  execFileSync('docker', ['import', '-', NAME], { input });
  return NAME;
}
