import { MIB } from '@hardwall/protocol/limits';
import type { PackageFiles } from '@hardwall/protocol/packages';

const CACHE_CHARACTERS = 16 * MIB;
const POLL_MS = 0.2;
const neverNotified = new Int32Array(new SharedArrayBuffer(4));
/** The files that earlier runs were sent, oldest first. A bundle's id is a hash, so an entry cannot go stale. */
const cache = new Map<string, string>();
let cachedCharacters = 0;

/**
 * Makes a file an expression for a function. The text is parsed as a function's body first, so that it cannot close the
 * wrapper and run code as it is evaluated, which may happen outside any run and its limits. Nothing is executed here.
 */
function asFunction(body: string): string {
  const parameters = ['exports', 'require', 'module', '__filename', '__dirname'];
  try {
    process.getBuiltinModule('node:vm').compileFunction(body, parameters);
  } catch {
    return '(function(){throw new SyntaxError("A file of this package does not parse.")})';
  }
  return `(function(${parameters}){${body}\n})`;
}

function remember(key: string, source: string): void {
  if (cache.has(key)) return;
  cache.set(key, source);
  cachedCharacters += source.length;
  for (const [oldest, { length }] of cache) {
    if (cachedCharacters <= CACHE_CHARACTERS) break;
    cache.delete(oldest);
    cachedCharacters -= length;
  }
}

/**
 * Gets one run's package files from the host, one request at a time.
 *
 * `require` is synchronous, but an isolate can wait for a promise of the runner's only through a Reference, which it
 * must never have. So the guest core asks repeatedly, and between its queries the runner reads the host's answer.
 */
export class PackageRequests {
  readonly #ask: (bundleId: string, key: string) => void;
  #pending: { bundleId: string; key: string; source?: string } | undefined;

  constructor(ask: (bundleId: string, key: string) => void) {
    this.#ask = ask;
  }

  /** Returns the file's source, an empty string if there is no such file, or null if the guest should ask again. */
  poll(bundleId: string, key: string): string | null {
    const pending = this.#pending;
    if (pending?.source !== undefined) this.#pending = undefined;
    const answer = pending?.bundleId === bundleId && pending.key === key ? pending.source : undefined;
    const source = answer ?? cache.get(`${bundleId}/${key}`);
    if (source !== undefined) return source;
    // A short sleep keeps the two threads from using a core while they wait.
    if (this.#pending) Atomics.wait(neverNotified, 0, 0, POLL_MS);
    else this.#ask(bundleId, (this.#pending = { bundleId, key }).key);
    return null;
  }

  receive(files: PackageFiles): void {
    const pending = this.#pending;
    if (!pending) return;
    pending.source = '';
    for (const [key, body] of Object.entries(files)) {
      const source = asFunction(body);
      if (key === pending.key) pending.source = source;
      remember(`${pending.bundleId}/${key}`, source);
    }
  }
}
