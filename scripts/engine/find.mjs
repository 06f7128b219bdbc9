import { execFileSync } from 'node:child_process';
import { which } from '../command.mjs';
import { asError } from '../error.mjs';
import { installPackages, isDebian } from './debian.mjs';
import { findDockerd, mayStartEngine, startPrivateEngine } from './private.mjs';

async function privateEngine() {
  if (!mayStartEngine()) throw new Error('a private one needs root on Linux');
  if (!findDockerd() && isDebian()) installPackages(['docker.io'], 'There is no dockerd');
  if (!findDockerd()) throw new Error('a private one needs dockerd');
  return startPrivateEngine();
}

function usersEngine() {
  if (!which('docker')) throw new Error('there is no docker command');
  /** @param {string[]} args */
  const docker = (...args) => execFileSync('docker', args, { encoding: 'utf8', stdio: 'pipe', timeout: 15_000 }).trim();
  try {
    docker('version');
    return { host: docker('context', 'inspect', '--format', '{{.Endpoints.docker.Host}}') };
  } catch {
    throw new Error('`docker version` reaches no engine');
  }
}

/**
 * Calls `use(env)` with an environment whose DOCKER_HOST names an engine. That is the engine that it already names, or
 * else a private one that we start, or else the user's own. If there is none, HARDWALL_NO_ENGINE says why.
 * @template T
 * @param {(env: NodeJS.ProcessEnv) => T | Promise<T>} use
 * @returns {Promise<T>}
 */
export async function withEngine(use) {
  if (process.env.DOCKER_HOST) return use(process.env);
  const reasons = ['DOCKER_HOST is not set'];
  for (const find of [privateEngine, usersEngine]) {
    /** @type {{ host: string, stop?: () => Promise<void> }} */
    let engine;
    try {
      engine = await find();
    } catch (error) {
      reasons.push(asError(error).message);
      continue;
    }
    try {
      return await use({ ...process.env, DOCKER_HOST: engine.host });
    } finally {
      await engine.stop?.();
    }
  }
  return use({ ...process.env, HARDWALL_NO_ENGINE: reasons.join('; ') });
}
