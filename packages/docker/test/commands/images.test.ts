import { Readable } from 'node:stream';
import { presetFor, PRESETS } from '@hardwall/protocol/command-presets';
import { expect, test, vi } from 'vitest';
import { ensureImage } from '../../src/commands/images.js';

/** The engine is a fake, since a real one would contact Docker Hub. test/exec tests real pulls on a local registry. */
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

test('with docker.pull off, not even the image of a preset is pulled', async () => {
  const engine = engineWithNoImages();
  await expect(ensureImage(engine, 'python:3.13-slim', false)).rejects.toThrow(
    /docker pull python:3.13-slim.*image build python/,
  );
  expect(engine.docker.pull).not.toHaveBeenCalled();
});

test.for([undefined, true, false])(
  'Lua has no official image, so it is to be built, with docker.pull %s',
  async (pull) => {
    const engine = engineWithNoImages();
    await expect(ensureImage(engine, presetFor('lua').image, pull)).rejects.toThrow(
      /^IMAGE_MISSING.*`hardwall image build lua`/s,
    );
    expect(engine.docker.pull).not.toHaveBeenCalled();
  },
);

test("every image that is pulled unasked is one of Docker's official ones", () => {
  expect(PRESETS.filter(({ image }) => image.includes('/'))).toEqual([]);
});
