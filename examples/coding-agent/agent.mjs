// A scripted coding agent. It clones a repository with a token that it never sees, installs a dependency, tries two
// fixes in forks, serves the one that passes, and goes on from a snapshot in a new process.
//   node examples/coding-agent/agent.mjs "$(node dist/cli.js image build shell python --apt git python3-pip)"

import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createSandbox } from 'hardwall';
import { services } from './services.mjs';

const [image, snapshotId] = process.argv.slice(2);
if (!image) throw new Error('Give an image that has git, Python and pip: see the top of this file.');

await using sandbox = createSandbox({ exec: { image } });
const token = randomUUID();
const network = {
  allow: ['https://git.example.com', 'https://packages.example.com'],
  secrets: { GIT_TOKEN: { value: token, origins: ['https://git.example.com'] } },
  fetch: await services(sandbox, token),
};

async function sh(workspace, code) {
  const result = await workspace.exec({ language: 'shell', code: `set -e\n${code}` });
  if (result.status !== 'ok') throw new Error(`${result.error.message}\n${result.stderr}`);
  return result.stdout.trim();
}

async function testsPass(workspace) {
  const { status } = await workspace.exec({ command: 'python3', args: ['-B', '-m', 'unittest'], cwd: 'shop' });
  return status === 'ok';
}

async function firstDay() {
  await using workspace = await sandbox.workspace({ network });
  // Git reads the variable each time, so no placeholder is written into a file, where it would go stale.
  await sh(
    workspace,
    `git config --global credential.helper '!f() { echo username=agent; echo password=$GIT_TOKEN; }; f'
    git clone -q https://git.example.com/shop.git`,
  );
  console.log('Cloned. The agent can see the token:', (await sh(workspace, 'env; cat ~/.gitconfig')).includes(token));
  await sh(workspace, 'pip install --index-url https://packages.example.com/simple -r shop/requirements.txt');
  console.log('Installed. The tests pass:', await testsPass(workspace));

  let fixed;
  for (const fix of ['* discount / 100', '* (100 - discount) / 100']) {
    const attempt = await workspace.fork();
    const source = new TextDecoder().decode(await attempt.readFile('shop/shop.py'));
    await attempt.writeFile('shop/shop.py', source.replace('- discount', fix));
    const passed = await testsPass(attempt);
    console.log(`With "${fix}", the tests pass:`, passed);
    if (passed) fixed = attempt;
    else await attempt.close();
  }

  await sh(fixed, `cd shop; python3 -c 'import shop; print("Total:", shop.total([1000, 500], 10))' > index.html`);
  const args = ['-m', 'http.server', '--bind', '127.0.0.1', '8000'];
  const server = await fixed.spawn({ command: 'python3', args, cwd: 'shop', service: true });
  // It prints a line once it is listening.
  await server.stdout.getReader().read();
  const { url } = await fixed.forward(8000);
  console.log('The forwarded port serves:', (await (await fetch(url)).text()).trim());

  const { id } = await fixed.snapshot();
  await fixed.close();
  return id;
}

/** The snapshot has the fix, the dependency and Git's settings. The network is given again, here with a new token. */
async function nextDay() {
  await using workspace = await sandbox.workspace({ from: snapshotId, network });
  console.log('In a new process, the tests pass:', await testsPass(workspace));
  console.log('The change:', await sh(workspace, 'cd shop; git ls-remote -q origin >&2; git diff --shortstat'));
}

if (snapshotId) {
  await nextDay();
} else {
  const id = await firstDay();
  const [code] = await once(fork(import.meta.filename, [image, id]), 'exit');
  await sandbox.snapshots.delete(id);
  process.exitCode = code ?? 1;
}
