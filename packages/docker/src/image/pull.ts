import type Docker from 'dockerode';
import { reasonOf } from '../connect/request.js';
import { findLogin, type Login, registryOf, withoutSecrets } from './credentials.js';
import { followJob } from './progress.js';

/** How engines and registries say that a login is missing or wrong. */
const REFUSED =
  /unauthori[sz]ed|denied|forbidden|auth(entication|orization)|no basic auth|incorrect username|\b40[13]\b/i;

/**
 * Pulls an image with the user's login for its registry. A login that has expired or cannot be read must not stand in
 * the way of a public image, so the pull is then made without one.
 */
export async function pullImage(docker: Docker, image: string, signal?: AbortSignal): Promise<void> {
  const registry = registryOf(image);
  const pull = (authconfig?: Login): Promise<void> =>
    followJob(`pulling ${image}`, (abortSignal) => docker.pull(image, { abortSignal, authconfig }), signal);

  let advice = `If the image is private, run \`docker login ${registry}\`.`;
  const login = await findLogin(image, signal).catch(({ message }: Error) => {
    advice = `No login was sent, because ${message}.`;
  });
  let refusal: string | undefined;
  if (login) {
    try {
      return await pull(login);
    } catch (error) {
      const reason = reasonOf(error);
      // The error itself is not kept as a cause, since it may hold a secret.
      refusal = withoutSecrets(reason, login);
      if (!REFUSED.test(reason)) throw new Error(refusal);
      advice = `If the image exists, the saved login may have expired: run \`docker login ${registry}\`.`;
    }
  }
  await pull().catch((error: unknown) => {
    const reason = refusal ?? reasonOf(error);
    throw new Error(refusal || REFUSED.test(reason) ? `${reason}\n${advice}` : reason);
  });
}
