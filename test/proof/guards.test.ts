// The evidence can fail: each row takes guards out of a copy of the built package, and its own `verify` must notice.

import { expect, test } from 'vitest';
import { PROMISES } from '../../packages/verify/src/promises.js';
import { containerTest } from '../support/engine.js';
import { copyOfPackage, verify } from './support.js';

const [HOST, RUNNER, GUEST] = ['dist', 'dist/runner', 'dist/runner/guest'];
const REUSED_ISOLATE = [RUNNER, /const hasHandles = /, 'return "retained"; $&'];
const HOST_ACCEPTS_REUSE = [HOST, /lease\.release\(state === "free"/, 'lease.release(state !== "spent"'];

/** The guard, the promise and place, part of the names of the checks to run, why each must fail, and the patches. */
const REMOVALS = [
  [
    'a new isolate for each run',
    'fresh isolate',
    'a global, with a tenant',
    /witness/,
    REUSED_ISOLATE,
    HOST_ACCEPTS_REUSE,
  ],
  [
    'the removal of WebAssembly',
    'memory isolate',
    'through Function',
    /memory|status/,
    [GUEST, '["WebAssembly",', '['],
  ],
  [
    'the seal on the hidden realm',
    'memory isolate',
    'hidden realm',
    /memory|status|mark/,
    [RUNNER, /this\.#seal\(\);/, ''],
  ],
  [
    'the watch on resident memory',
    'memory isolate',
    'Intl objects',
    /runner's memory/,
    [RUNNER, /> residentLimitBytes\(/, '> 100 * residentLimitBytes('],
    [HOST, /> residentLimitBytes\(/, '> 100 * residentLimitBytes('],
  ],
  [
    "the caller's clock",
    'deadline isolate',
    'microtasks',
    /cancelled/,
    [HOST, 'new RunClock(timeoutMs,', 'new RunClock(1e8,'],
  ],
  [
    'the empty environment',
    'ambient isolate',
    'through process',
    /secret is in the runner's environment/,
    [HOST, /env: \{\}, detached/, 'detached'],
  ],
  [
    'the bridge being out of reach',
    'ambient isolate',
    'constructor walk',
    /tool mark/,
    [RUNNER, /(context\d*)\.release\(\);/, '$1.global.setSync("leak", $1.global); $&'],
  ],
  [
    'the rule on private addresses',
    'ambient isolate',
    'fetch of loopback',
    /connections to the listener/,
    [HOST, /function isPublic\w*\(\w+\) \{/, '$& return true;'],
  ],
  ['the approval', 'tools isolate', 'needs approval', /status/, [HOST, /if \(needsApproval\)/, 'if (false)']],
  [
    'the table of declared tools',
    'tools isolate',
    'an undeclared',
    /status/,
    [HOST, /Object\.entries\((namespace)\)/g, 'Object.getOwnPropertyNames($1).map((key) => [key, $1[key]])'],
  ],
  [
    'the charge for expanded size',
    'size isolate',
    'sparse array that expands',
    /status/,
    [HOST, /count\d*\(node\[1\]\) \* 5/, '0'],
  ],
  [
    'the bound on arguments being served',
    'size isolate',
    'small arguments that expand',
    /growth/,
    [HOST, 'this.#heldBytes += bytes;', ''],
  ],
  [
    'the pauses in decoding',
    'size isolate',
    'slow to decode',
    /stall/,
    [HOST, /var TURN_MS = 10;/, 'var TURN_MS = Infinity;'],
  ],
  [
    'the ordinary user',
    'privilege container',
    'ordinary user',
    /uid and gid/,
    [HOST, 'User: `${uid}:${uid}`', 'User: "0:0"'],
  ],
  [
    'the read-only root',
    'files container',
    'the root cannot',
    /read-only/,
    [HOST, 'ReadonlyRootfs: true', 'ReadonlyRootfs: false'],
  ],
  ['the masks', 'files container', '/proc and /sys', /entries of \/proc/, [HOST, /MaskedPaths: \[.*\],/, '']],
  [
    'the network namespace',
    'network container',
    'listener on 127.0.0.1',
    /connections to the listener/,
    [HOST, /NetworkDisabled: true([^]*?)NetworkMode: "none"/, 'NetworkDisabled: false$1NetworkMode: "host"'],
  ],
  [
    'the limit on processes',
    'limits container',
    'memory, swap',
    /processes/,
    [HOST, /PidsLimit: pids,/, 'PidsLimit: 5000,'],
  ],
  [
    'killing, as against a signal that can be handled',
    'seccomp container',
    'fork, vfork',
    /exit code 42/,
    ['seccomp', /SCMP_ACT_KILL_PROCESS/g, 'SCMP_ACT_TRAP'],
  ],
  [
    'the filter on ioctl',
    'seccomp container',
    'filters on arguments',
    /ioctl/,
    ['seccomp', /"value": 21537/g, '"value": 21538'],
  ],
];

for (const [guard, where, match, why, ...patches] of REMOVALS) {
  const [promise, place] = where.split(' ');
  if (promise === 'seccomp' && process.arch !== 'x64') continue;
  const declare = place === 'isolate' ? test.runIf(process.platform === 'linux') : containerTest;
  declare(`${promise} fails without ${guard}`, { timeout: 300_000 }, async () => {
    using copy = copyOfPackage();
    for (const patch of patches) copy.patch(...patch);
    const { code, checks } = await verify([promise, '--in', place, '--match', match], copy.root);
    for (const check of checks) expect(check).toMatchObject({ verdict: 'failed', detail: expect.stringMatching(why) });
    expect(code).toBe(1);
  });
}

test('each promise has a guard taken away', () => {
  expect(new Set(REMOVALS.map(([, where]) => where.split(' ')[0]))).toEqual(new Set(Object.keys(PROMISES)));
});
