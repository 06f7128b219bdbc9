// Runs every check, even if an earlier one fails. The last line of the output is `N passed, N failed`.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runCommand, which } from './command.mjs';
import { installPackages, isDebian } from './engine/debian.mjs';
import { withEngine } from './engine/find.mjs';
import { mayStartEngine } from './engine/private.mjs';
import { asError } from './error.mjs';
import { findPostgres } from './postgres.mjs';
import { installPythonTools } from './python-tools.mjs';
import { install } from './toolchain.mjs';

/** The programs that the container tests use. Each is in the Debian package of the same name. */
const TEST_TOOLS = ['runsc', 'mmdebstrap', 'openssl'];
/** The seccomp tests read the numbers of system calls from this, which is in linux-libc-dev. */
const KERNEL_HEADER = '/usr/include/linux/unistd.h';
/** These run a second time, through a daemon. */
const COMMAND_SUITES = ['commands', 'limits', 'tools', 'workspace'].map((name) => `test/exec/${name}.test.ts`);
const CONFORMANCE_DATA = '../shared/data';

const total = { passed: 0, failed: 0 };

/** @param {string} why */
function fail(why, count = 1) {
  console.error(`FAILED: ${why}`);
  total.failed += count;
}

/**
 * Adds a command's counts to the totals. A non-zero exit code is a failure even if the counts show none.
 * @param {string} name
 * @param {number | null} exitCode
 */
function add(name, exitCode, { passed = 0, failed = 0 } = {}) {
  total.passed += passed;
  if (exitCode !== 0 || failed > 0 || passed === 0) fail(name, Math.max(failed, 1));
}

/** @param {string} script */
async function check(script) {
  const exitCode = await runCommand('npm', ['run', script]);
  add(script, exitCode, { passed: exitCode === 0 ? 1 : 0 });
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string[]} files
 */
async function test(env, files = []) {
  const folder = mkdtempSync(join(tmpdir(), 'hardwall-ci-'));
  const file = join(folder, 'counts.json');
  const exitCode = await runCommand('npm', ['test', '--', ...files], { env: { ...env, HARDWALL_TEST_COUNTS: file } });
  const counts = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  rmSync(folder, { recursive: true });
  add(['npm test', ...files].join(' '), exitCode, counts);
  for (const name of counts.skippedRequiredTests ?? []) fail(`skipped: ${name}`);
}

/**
 * @param {string} node
 * @param {NodeJS.ProcessEnv} env
 */
function conformance(node, env) {
  if (!existsSync(CONFORMANCE_DATA)) return console.log(`Conformance is skipped: there is no ${CONFORMANCE_DATA}.`);
  /** @type {import('node:child_process').SpawnSyncOptionsWithStringEncoding} */
  const options = { env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: Infinity };
  const { status, stdout } = spawnSync(node, ['scripts/conformance.mjs', CONFORMANCE_DATA], options);
  // Each line gets a prefix, so that its totals cannot be mistaken for our own last line.
  console.log(stdout.trimEnd().replace(/^/gm, '  conformance: '));
  const [, passed = 0, failed = 0] = /(\d+) passed, (\d+) failed\s*$/.exec(stdout) ?? [];
  add('conformance', status, { passed: Number(passed), failed: Number(failed) });
}

// The totals are printed on exit, so that they appear even if the set-up ends the process early.
process.on('exit', (code) => {
  console.log(`${total.passed} passed, ${code === 0 ? total.failed : Math.max(total.failed, 1)} failed`);
});

try {
  const node = await install();
  const missing = TEST_TOOLS.filter((name) => !which(name));
  if (!existsSync(KERNEL_HEADER)) missing.push('linux-libc-dev');
  if (!findPostgres()) missing.push('postgresql');
  if (missing.length > 0 && mayStartEngine() && isDebian()) installPackages(missing, 'The tests need more tools');
  if (!(await installPythonTools())) fail('ruff, mypy and httpx could not be installed from conda-forge');

  for (const script of ['lint', 'lint:python', 'format:check', 'typecheck']) await check(script);
  await withEngine(async (env) => {
    if (!env.DOCKER_HOST) fail(`no Docker engine: ${env.HARDWALL_NO_ENGINE}`);
    await test(env);
    await test({ ...env, HARDWALL_TEST_DAEMON: 'commands' }, COMMAND_SUITES);
    conformance(node, env);
  });
} catch (error) {
  fail(String(asError(error).stack));
}
process.exitCode = total.failed > 0 ? 1 : 0;
