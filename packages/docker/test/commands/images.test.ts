import { Readable } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { ensureImage } from '../../src/commands/images.js';

/** A real engine would go to Docker Hub for a preset's image. test/exec pulls for real, from a registry of its own. */
function engineWithNoImages() {
  let present = false;
  const pull = vi.fn(async () => {
    present = true;
    return Readable.from(['{"status":"Downloaded"}\n']);
  });
  const inspect = async () => (present ? { Id: 'pulled' } : Promise.reject({ statusCode: 404 }));
  return { docker: { pull, getImage: () => ({ inspect }) } };
}

test("a preset's image is pulled by default, once for all who wait", async () => {
  const engine = engineWithNoImages();
  const found = await Promise.all([1, 2].map(() => ensureImage(engine, 'python:3.13-slim', undefined)));
  expect(found).toEqual([{ Id: 'pulled' }, { Id: 'pulled' }]);
  expect(engine.docker.pull).toHaveBeenCalledTimes(1);
});

test('with docker.pull off, not even that is', async () => {
  const engine = engineWithNoImages();
  await expect(ensureImage(engine, 'python:3.13-slim', false)).rejects.toThrow(
    /docker pull python:3.13-slim.*image build python/,
  );
  expect(engine.docker.pull).not.toHaveBeenCalled();
});
