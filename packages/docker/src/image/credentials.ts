// Finds the user's login for an image's registry, where `docker login` left it. The engine keeps no logins, so each pull
// must bring its own.

import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { homeFolder } from '@hardwall/protocol/home';

const DOCKER_HUB = 'docker.io';
const DOCKER_HUB_HOSTS = [DOCKER_HUB, 'index.docker.io', 'registry-1.docker.io'];
/** Docker files a login to Docker Hub under this address, and every other login under its host. */
const DOCKER_HUB_KEY = 'https://index.docker.io/v1/';
/** A helper may be waiting for the user to unlock a keychain. */
const HELPER_TIMEOUT_MS = 60_000;
/** A helper gives this in place of a user name when its secret is an identity token. */
const TOKEN_USER = '<token>';

/** A login, in the form that the engine takes. */
export interface Login {
  serveraddress: string;
  username?: string;
  password?: string;
  identitytoken?: string;
  registrytoken?: string;
}

interface Config {
  auths?: Record<string, (Omit<Login, 'serveraddress'> & { auth?: string }) | null>;
  credsStore?: string;
  credHelpers?: Record<string, string>;
}

function canonicalHost(address: string): string {
  const host = address.replace(/^https?:\/\/|\/.*$/gi, '').toLowerCase();
  return DOCKER_HUB_HOSTS.includes(host) ? DOCKER_HUB : host;
}

/** This must agree with the engine's own rule, or a login would go to another registry than its own. */
export function registryOf(image: string): string {
  const first = /^([^/]+)\//.exec(image)?.[1];
  return first && /[.:A-Z]|^localhost$/.test(first) ? canonicalHost(first) : DOCKER_HUB;
}

const keyOf = (registry: string): string => (registry === DOCKER_HUB ? DOCKER_HUB_KEY : registry);

/** Older versions of Docker, and other tools, write a key as a URL. */
function entryFor<T>(table: Record<string, T> | undefined, registry: string): T | undefined {
  const entries = Object.entries(table ?? {}).filter(([key]) => canonicalHost(key) === registry);
  return (entries.find(([key]) => key === keyOf(registry)) ?? entries[0])?.[1];
}

async function readConfig(folder: string): Promise<Config> {
  try {
    // TextDecoder drops the byte order mark that Windows editors add.
    return JSON.parse(new TextDecoder().decode(await readFile(join(folder, 'config.json'))).trim() || '{}') ?? {};
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return {};
    // The parser's own message quotes the file, secrets included.
    throw new Error(`Docker's config.json ${code ? `could not be read (${code})` : 'is not valid JSON'}`);
  }
}

async function askHelper(
  name: string,
  serveraddress: string,
  cwd: string,
  signal?: AbortSignal,
): Promise<Login | undefined> {
  if (!/^[\w.-]+$/.test(name)) throw new Error("Docker's config.json has an invalid name for a credential helper");
  const program = `docker-credential-${name}`;
  // Windows looks for a program in the working directory first, so that must not be the app's. Some helpers are .cmd
  // files there, which only a shell can start.
  const options = { cwd, signal, timeout: HELPER_TIMEOUT_MS, killSignal: 'SIGKILL', windowsHide: true } as const;
  const asking =
    process.platform === 'win32'
      ? promisify(execFile)(`${program} get`, { ...options, shell: true })
      : promisify(execFile)(program, ['get'], options);
  asking.child.stdin?.on('error', () => {}).end(serveraddress);
  try {
    const { Username: username, Secret: secret } = JSON.parse((await asking).stdout);
    if (!secret) return undefined;
    return { serveraddress, ...(username === TOKEN_USER ? { identitytoken: secret } : { username, password: secret }) };
  } catch (error) {
    const { code, stdout } = error as NodeJS.ErrnoException & { stdout?: string };
    if (stdout?.includes('credentials not found')) return undefined;
    // What a helper printed may be a secret, so it is left out.
    throw new Error(`${program} ${code === 'ENOENT' ? 'is not on the PATH' : 'failed'}`);
  }
}

function savedLogin({ auths }: Config, registry: string): Login | undefined {
  const { auth, identitytoken, registrytoken, ...plain } = entryFor(auths, registry) ?? {};
  const pair = /^([^:]*):(.*)$/s.exec(Buffer.from(String(auth ?? ''), 'base64').toString());
  if (auth && !pair) throw new Error(`Docker's config.json has a damaged login for ${registry}`);
  const [username, password] = pair?.slice(1) ?? [plain.username, plain.password];
  if (!password && !identitytoken && !registrytoken) return undefined;
  return { serveraddress: keyOf(registry), username, password, identitytoken, registrytoken };
}

/** Gives the login for this image's registry, if there is one. No error that it throws holds a secret. */
export async function findLogin(image: string, signal?: AbortSignal): Promise<Login | undefined> {
  const registry = registryOf(image);
  const folder = process.env.DOCKER_CONFIG || join(homeFolder(), '.docker');
  const config = await readConfig(folder);
  // An empty name in `credHelpers` exempts that registry from `credsStore`.
  const helper = entryFor(config.credHelpers, registry) ?? config.credsStore;
  return (helper && (await askHelper(helper, keyOf(registry), folder, signal))) || savedLogin(config, registry);
}

/** The engine's errors quote a registry's replies, which may repeat what the registry was sent. */
export function withoutSecrets(text: string, { username, password, identitytoken, registrytoken }: Login): string {
  const basic = password && Buffer.from(`${username}:${password}`).toString('base64');
  return [basic, identitytoken, registrytoken, password]
    .flatMap((secret) => (secret ? [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)] : []))
    .reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
}
