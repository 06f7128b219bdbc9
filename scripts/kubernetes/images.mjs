// Builds the images that the cluster runs, as a user would, and saves them in one archive for the node.

import { execFileSync } from 'node:child_process';
import { busyboxImage, run } from '../platforms/cache.mjs';
import { buildImage } from '../presets/test-image.mjs';

/** @param {string} folder */
export async function saveImages(folder) {
  /** @param {string} name */
  const named = (name) => `hardwall-cluster-${name}:${process.pid}`;
  const images = {
    pause: named('pause'),
    volume: named('volume'),
    runner: named('runner'),
    commands: named('commands'),
    daemon: named('daemon'),
  };
  const archive = `${folder}/images.tar`;
  try {
    run('docker', 'import', '--change', 'CMD ["/bin/sleep", "999999999"]', busyboxImage('amd64'), images.pause);
    // This one declares a volume that anyone can write to.
    const input = `FROM ${images.pause}\nRUN mkdir -m 777 /data\nVOLUME /data`;
    execFileSync('docker', ['build', '--quiet', '--network=none', '--tag', images.volume, '-'], { input });
    run(process.execPath, 'dist/cli.js', 'image', 'runner', images.runner);
    run('docker', 'tag', await buildImage('javascript', 'python', 'shell'), images.commands);
    run(process.execPath, 'scripts/daemon/image.mjs', '--pods', images.daemon, images.commands);
    run('docker', 'save', '--output', archive, ...Object.values(images));
  } finally {
    run('docker', 'rmi', '--force', ...Object.values(images));
  }
  return { ...images, archive };
}
