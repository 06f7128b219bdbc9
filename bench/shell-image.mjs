import { execFileSync } from 'node:child_process';

const NAME = 'hardwall-bench-shell';

/** An image with `sh`. On Linux it is made of this machine's own, so that no registry is needed. */
export function shellImage() {
  if (process.platform !== 'linux') {
    execFileSync('docker', ['pull', '--quiet', 'busybox']);
    return 'busybox';
  }
  const libraries = execFileSync('ldd', ['/bin/sh'], { encoding: 'utf8' }).match(/\/\S+/g);
  const files = ['/bin/sh', ...libraries].map((path) => path.slice(1));
  const input = execFileSync('tar', ['-chC', '/', ...files], { maxBuffer: Infinity });
  execFileSync('docker', ['import', '-', NAME], { input });
  return NAME;
}
