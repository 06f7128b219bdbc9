// `hardwall doctor` and `hardwall verify`, with the rights of the daemon's service account.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { RUNNERS, SLOW_MS } from './support.mjs';

async function hardwall({ images }, ...args) {
  const flags = ['--json', '--namespace', RUNNERS, '--runner-image', images.runner];
  const command = ['dist/cli.js', ...args, ...flags];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, command, { timeout: 4 * SLOW_MS }).catch(
    (error) => error,
  );
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
}

export const commandSteps = {
  async 'doctor finds nothing wrong'(cluster) {
    const found = await hardwall(cluster, 'doctor');
    assert.deepEqual(
      found.filter(({ state }) => state !== 'ok'),
      [],
    );
    assert.ok(
      ['Cluster', 'Pod Security', 'Containers', 'Limits'].every((name) =>
        found.some(({ subject }) => subject === name),
      ),
    );
  },

  async "verify passes each check of a command's Pod"(cluster) {
    const { checks } = await hardwall(cluster, 'verify', '--in', 'command');
    const tried = checks.filter(({ detail }) => !detail.includes('differs in a Pod'));
    assert.deepEqual(
      tried.filter(({ verdict }) => verdict !== 'passed'),
      [],
    );
    assert.deepEqual(
      new Set(tried.map(({ promise }) => promise)),
      new Set(['privilege', 'files', 'network', 'limits', 'seccomp']),
    );
    console.log(`${tried.length} of ${checks.length} checks apply to a Pod.`);
  },
};
