// Shows that `hardwall verify` can fail. Each row takes a guard out of a copy of the package, and the copy's own
// `verify` must notice. guard-removal.ts explains how a guard is marked in the source.

import { expect, test } from 'vitest';
import { PROMISES } from '../../packages/verify/src/promises.js';
import { containerTest } from '../support/engine.js';
import { callInstead, markers, passThrough, remove, removeGuards, replace, type Edit } from './guard-removal.js';
import { copyOfPackage, verify } from './support.js';

type Removal = [
  guard: string,
  promiseAndPlace: string,
  /** Part of the names of the checks to run. */
  match: string,
  /** The reason for which each of those checks must fail. */
  why: RegExp,
  ...edits: Edit[],
];

const REMOVALS: Removal[] = [
  [
    'a new isolate for each run',
    'fresh isolate',
    'a global, with a tenant',
    /witness/,
    replace('fresh-isolate', "'retained'"),
    replace('worker-reuse', 'true'),
  ],
  ['the removal of WebAssembly', 'memory isolate', 'through Function', /memory|status/, remove('no-webassembly')],
  ['the seal on the hidden realm', 'memory isolate', 'hidden realm', /memory|status|mark/, remove('hidden-realm')],
  [
    'the watch on resident memory',
    'memory isolate',
    'Intl objects',
    /runner's memory/,
    replace('runner-memory-watch', 'false'),
    remove('host-memory-watch'),
  ],
  ["the caller's clock", 'deadline isolate', 'microtasks', /cancelled/, remove('deadline')],
  [
    'the empty environment',
    'ambient isolate',
    'through process',
    /secret is in the runner's environment/,
    remove('empty-environment'),
  ],
  [
    'the bridge being out of reach',
    'ambient isolate',
    'constructor walk',
    /tool mark/,
    passThrough('no-references', '(context) => { context.global.setSync("leak", context.global); return context; }'),
  ],
  [
    'the rule on private addresses',
    'ambient isolate',
    'fetch of loopback',
    /connections to the listener/,
    replace('private-addresses', 'true'),
  ],
  ['the approval', 'tools isolate', 'needs approval', /status/, remove('approval')],
  [
    'the table of declared tools',
    'tools isolate',
    'an undeclared',
    /status/,
    callInstead('declared-tools', '(object) => Object.getOwnPropertyNames(object).map((key) => [key, object[key]])'),
  ],
  [
    'the charge for expanded size',
    'size isolate',
    'sparse array that expands',
    /status/,
    remove('sparse-array-charge'),
  ],
  [
    'the bound on arguments being served',
    'size isolate',
    'small arguments that expand',
    /growth/,
    remove('held-bytes'),
  ],
  ['the pauses in decoding', 'size isolate', 'slow to decode', /stall/, replace('decoding-pauses', 'Infinity')],
  ["a local runner's filter", 'seal isolate', 'opens no file', /errnos of openat/, remove('seal')],
  ["a container's second filter", 'seal container', 'opens no file', /errnos of openat/, remove('seal')],
  ['the filter being on every thread', 'seal isolate', 'opens no file', /older thread/, replace('all-threads', '0')],
  [
    'the closing of descriptors',
    'seal isolate',
    'holds no file',
    /not accounted for/,
    // A kernel with no io_uring leaves nothing to close, so this opens a file as well.
    replace('closed-descriptors', "void require('node:fs').openSync(__filename)"),
  ],
  ['the ordinary user', 'privilege container', 'ordinary user', /uid and gid/, replace('ordinary-user', "'0:0'")],
  ['the read-only root', 'files container', 'the root cannot', /read-only/, replace('read-only-root', 'false')],
  ['the masks', 'files container', '/proc and /sys', /entries of \/proc/, remove('masked-paths')],
  [
    'the network namespace',
    'network container',
    'listener on 127.0.0.1',
    /connections to the listener/,
    replace('network-disabled', 'false'),
    replace('network-namespace', "'host'"),
  ],
  ['the wipe between commands', 'wipe command', 'own modes', /the next command found/, replace('wipe', 'true')],
  ["the proxy's rules", 'proxy command', 'another scheme', /statuses/, replace('proxy-rules', 'undefined')],
  [
    "a secret's origins",
    'secrets command',
    'its own origin',
    /which origins/,
    replace('secret-origins', 'this.#secrets'),
  ],
  ['the search of responses', 'secrets command', 'an echo', /saw the secret/, replace('conceal', 'plain')],
  ['the limit on processes', 'limits container', 'memory, swap', /processes/, replace('process-limit', '5000')],
  [
    'killing, as against a signal that can be handled',
    'seccomp container',
    'fork, vfork',
    /exit code 42/,
    { revive: (_key, value) => (value === 'SCMP_ACT_KILL_PROCESS' ? 'SCMP_ACT_TRAP' : value) },
  ],
  [
    'the filter on ioctl',
    'seccomp container',
    'filters on arguments',
    /ioctl/,
    { revive: (key, value) => (key === 'value' && value === 21537 ? 21538 : value) },
  ],
];

for (const [guard, where, match, why, ...edits] of REMOVALS) {
  const [promise, place] = where.split(' ');
  if (promise === 'seccomp' && process.arch !== 'x64') continue;
  const declare = place === 'isolate' ? test.runIf(process.platform === 'linux') : containerTest;
  declare(`${promise} fails without ${guard}`, { timeout: 300_000 }, async () => {
    using copy = copyOfPackage();
    await removeGuards(copy.root, edits);
    const { code, checks } = await verify([promise, '--in', place, '--match', match], copy.root);
    for (const check of checks) expect(check).toMatchObject({ verdict: 'failed', detail: expect.stringMatching(why) });
    expect(code).toBe(1);
  });
}

test('each promise has a guard taken away', () => {
  expect(new Set(REMOVALS.map(([, where]) => where.split(' ')[0]))).toEqual(new Set(Object.keys(PROMISES)));
});

test('each marker in the source has a row, and each marker that a row names is in the source once', () => {
  const named = REMOVALS.flatMap(([, , , , ...edits]) =>
    edits.flatMap((edit) => ('marker' in edit ? edit.marker : [])),
  );
  expect(markers.map(({ name }) => name).sort()).toEqual([...new Set(named)].sort());
});
