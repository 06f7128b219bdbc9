// Boots each machine in turn, and runs the same steps against each of its engines. Arguments choose among the engines.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bootArm64 } from './arm64/machine.mjs';
import { bootX64 } from './x64/machine.mjs';

/** @typedef {{ name: string, command: string[], passes?(output: string): boolean }} Step */

const STEP_MS = 45 * 60_000;
const KERNEL_ROWS = 'privilege files network limits seccomp seal';

/**
 * `verify` succeeds even if it could try nothing. So a check may be untried only for a reason that `excuses` matches.
 * @type {(shell: (line: string) => string[], suite: string, excuses: RegExp) => Step[]}
 */
const commonSteps = (shell, suite, excuses) => [
  { name: 'doctor', command: shell('hardwall doctor') },
  { name: 'suite', command: shell(`node --test-reporter=spec ${suite}`) },
  {
    name: 'verify',
    command: shell(`hardwall verify ${KERNEL_ROWS}`),
    passes: (report) => (report.match(/^\d+ untried: .*/gm) ?? []).every((line) => excuses.test(line)),
  },
];

/**
 * The engines of the x86-64 machine, with who uses each, and who starts it. The system's Docker is last,
 * because root would find it before Podman.
 */
const X64_ENGINES = {
  podman: { user: 'root', owner: 'root' },
  'rootless-podman': { user: 'rootless-podman', owner: 'rootless-podman' },
  'rootless-docker': { user: 'rootless-docker', owner: 'rootless-docker' },
  docker: { user: 'docker-user', owner: 'root' },
};

/** @type {{ engines: string[], boot(folder: string): Promise<{ stop(): Promise<void>, stepsOf(engine: string): Step[] }> }[]} */
const MACHINES = [
  {
    engines: Object.keys(X64_ENGINES),
    async boot(folder) {
      const { stop, as } = await bootX64(folder);
      /** @param {string} engine */
      function stepsOf(engine) {
        const { user, owner } = X64_ENGINES[/** @type {keyof typeof X64_ENGINES} */ (engine)];
        return [
          { name: 'start', command: as(owner, `sh /opt/engines/${engine}.sh`) },
          ...commonSteps((line) => as(user, line), '/opt/suite.mjs', /only root may (see|list)/),
          ...(engine === 'docker' ? [{ name: 'service', command: as('root', 'sh /opt/service.sh') }] : []),
          ...(engine === 'rootless-podman'
            ? [{ name: 'fails closed', command: as('root', 'sh /opt/podman-fails-closed.sh') }]
            : []),
        ];
      }
      return { stop, stepsOf };
    },
  },
  {
    engines: ['arm64'],
    async boot(folder) {
      const { stop, env } = await bootArm64(folder);
      const variables = Object.entries(env).map((pair) => pair.join('='));
      /** @param {string} line */
      const here = (line) => {
        const words = line.replace(/^hardwall/, 'node dist/cli.js').split(' ');
        return ['env', ...variables, process.execPath, ...words.slice(1)];
      };
      return {
        stop,
        stepsOf: () => commonSteps(here, 'test/platforms/suite.mjs', /only x86-64 has|cannot be watched from here/),
      };
    },
  },
];

/** @param {Step} step */
async function passes({ command: [program = '', ...args], passes = () => true }) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'], timeout: STEP_MS });
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output += text;
    process.stdout.write(text);
  });
  const [code] = await once(child, 'close');
  return code === 0 && passes(output);
}

const known = MACHINES.flatMap(({ engines }) => engines);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no engine ${JSON.stringify(unknown)}. Choose from ${known.join(', ')}.`);
  process.exit(2);
}

/** @type {{ title: string, passed: boolean, seconds: number }[]} */
const results = [];
/** @type {(title: string, work: () => Promise<boolean>) => Promise<void>} */
async function record(title, work) {
  console.log(`\n== ${title}`);
  const since = Date.now();
  const passed = (await work().catch(console.error)) ?? false;
  results.push({ title, passed, seconds: Math.round((Date.now() - since) / 1000) });
  console.log(`== ${title} ${passed ? 'passed' : 'FAILED'}`);
}

for (const { engines: all, boot } of MACHINES) {
  const engines = all.filter((name) => chosen.includes(name));
  if (engines.length === 0) continue;
  const folder = mkdtempSync(join(tmpdir(), 'hardwall-machine-'));
  const booting = boot(folder);
  await record(`${engines.join(', ')}: boot`, () => booting.then(() => true));
  const machine = await booting.catch(() => undefined);
  for (const engine of engines)
    for (const step of machine?.stepsOf(engine) ?? []) await record(`${engine}: ${step.name}`, () => passes(step));
  await machine?.stop();
  rmSync(folder, { recursive: true });
}

console.log();
for (const { title, passed, seconds } of results)
  console.log(`${passed ? 'passed' : 'FAILED'}  ${title} (${seconds} s)`);
const count = results.filter(({ passed }) => passed).length;
console.log(`${count} of ${results.length} steps passed.`);
process.exitCode = count === results.length ? 0 : 1;
