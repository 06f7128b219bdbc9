import Docker from 'dockerode';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { sleep, time } from './measure.mjs';

/**
 * Times one line echoed by `sh` over the attached stream of a new, idle container. No run in a container can be faster.
 * @param {string} image
 */
export async function pingContainer(image) {
  const container = await new Docker().createContainer({
    Image: image,
    Cmd: ['sh', '-c', 'echo; while read line; do echo $line; done'],
    OpenStdin: true,
    AttachStdin: true,
    NetworkDisabled: true,
  });
  // We bypass attach(), which sends its options as a request body that can end up on the container's stdin.
  const path = `/containers/${container.id}/attach?stream=1&stdin=1&stdout=1&`;
  const options = { path, method: 'POST', file: Buffer.alloc(0), hijack: true, isStream: true, statusCodes: {} };
  const link = /** @type {import('node:stream').Duplex} */ (
    await promisify(container.modem.dial.bind(container.modem))(options)
  );
  const booted = once(link, 'data');
  await container.start();
  await booted;
  await sleep(60);
  const elapsed = await time(async () => {
    link.write('ping\n');
    return `${await once(link, 'data')}`.endsWith('ping\n');
  }, true);
  await container.remove({ force: true });
  return elapsed;
}
