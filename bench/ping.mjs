import Docker from 'dockerode';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { sleep, time } from './measure.mjs';

/** The floor under a run behind the wall: one line echoed by `sh`, over the attached stream of a new, idle container. */
export async function pingContainer(image) {
  const container = await new Docker().createContainer({
    Image: image,
    Cmd: ['sh', '-c', 'echo; while read line; do echo $line; done'],
    OpenStdin: true,
    AttachStdin: true,
    NetworkDisabled: true,
  });
  // Not attach(), which sends its options as a body that can reach stdin.
  const path = `/containers/${container.id}/attach?stream=1&stdin=1&stdout=1&`;
  const options = { path, method: 'POST', file: Buffer.alloc(0), hijack: true, isStream: true, statusCodes: {} };
  const link = await promisify(container.modem.dial.bind(container.modem))(options);
  const booted = once(link, 'data');
  await container.start();
  await booted;
  await sleep(60);
  const elapsed = await time(
    async () => (link.write('ping\n'), `${await once(link, 'data')}`.endsWith('ping\n')),
    true,
  );
  await container.remove({ force: true });
  return elapsed;
}
