// Runs each program under Node and in the sandbox, in a folder where the packages are installed, and compares what it prints.

import { execFileSync } from 'node:child_process';
import { createSandbox } from 'hardwall';
import { programs } from './programs.mjs';

const SHOW = 'const show = (...values) => console.log(JSON.stringify(values));';
const REQUIRE = "const require = (await import('node:module')).createRequire(import.meta.url);";
/** @type {import('hardwall').Trust[]} */
const tiers = process.env.DOCKER_HOST ? ['semi-trusted', 'untrusted'] : ['semi-trusted'];
const sandbox = createSandbox({ tenant: 'packages' });
const counts = { passed: 0, failed: 0 };

/** @param {string} name @param {string} expected @param {string} actual */
function compare(name, expected, actual) {
  const same = actual.startsWith(expected);
  counts[same ? 'passed' : 'failed']++;
  console.log(same ? `ok   ${name}` : `FAIL ${name}\n  expected: ${expected}\n  actual:   ${actual}`);
}

for (const [packages, code] of programs) {
  const args = ['--input-type=module', '--eval', REQUIRE + SHOW + code];
  const expected = execFileSync(process.execPath, args, { encoding: 'utf8', env: { TZ: 'UTC' } });
  for (const trust of tiers) {
    const result = await sandbox.run(SHOW + code, { packages, trust });
    const printed = result.logs.map(({ text }) => `${text}\n`).join('');
    compare(
      `${packages.join(' + ')} (${result.tier})`,
      expected,
      result.status === 'ok' ? printed : `${result.error.stack ?? result.error.message}`,
    );
  }
}
const refusal = await sandbox.run('1', { packages: ['bcrypt'] }).then(
  () => 'it ran',
  (error) => error.message,
);
compare(
  'bcrypt is refused',
  'INVALID_OPTIONS: packages: "bcrypt" could not be bundled: "bcrypt" needs a native addon',
  refusal,
);

await sandbox.close();
console.log(`${counts.passed} passed, ${counts.failed} failed`);
process.exitCode = counts.failed > 0 ? 1 : 0;
