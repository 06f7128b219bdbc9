import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { which } from '../../scripts/command.mjs';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));

/** A repository of the working tree as it stands. Packing it rebuilds its dist, and not the one other tests use. */
export function copyCheckout(folder) {
  const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' });
  const files = git(checkout, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((file) => file && existsSync(join(checkout, file)))) {
    cpSync(join(checkout, file), join(folder, file));
  }
  git(folder, 'init');
  git(folder, 'add', '.');
  git(
    folder,
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '-m',
    'Copy',
  );
  return folder;
}

/** A Node on PATH that is too old for Hardwall, if there is one. */
export function findOldNode() {
  const nodes = process.env.PATH.split(delimiter).flatMap((folder) => which('node', [folder]) ?? []);
  return nodes.find((node) => /^v2[0-3]\./.test(spawnSync(node, ['--version'], { encoding: 'utf8' }).stdout));
}

/** An empty project, on a machine whose PATH has Node, npm and git, but no compiler, Python or pnpm. */
export function newProject(parent, node = process.execPath) {
  const folder = mkdtempSync(join(parent, 'project-'));
  const bin = join(folder, '.bin');
  mkdirSync(bin);
  symlinkSync(node, join(bin, 'node'));
  for (const name of ['npm', 'git', 'sh', 'sed', 'basename', 'uname'])
    symlinkSync(realpathSync(which(name)), join(bin, name));
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');

  // `npm test` leaves variables behind that point npm at the checkout.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(NODE_OPTIONS|NODE_PATH|npm_config_local_prefix|npm_package_)/.test(name),
  );
  const run = async (command, args, env = {}) => {
    const options = { cwd: folder, env: { ...Object.fromEntries(inherited), PATH: bin, ...env } };
    const result = await promisify(execFile)(command, args, options).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
    return result.stdout.trim();
  };
  return {
    folder,
    run,
    /** With no source, it installs what the project already lists. */
    install: (source?, env = {}) =>
      run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', ...(source ? [source] : [])], env),
    useNode(other) {
      rmSync(join(bin, 'node'));
      symlinkSync(other, join(bin, 'node'));
    },
    runFile(name, source) {
      writeFileSync(join(folder, name), source);
      return run('node', [name]);
    },
  };
}
