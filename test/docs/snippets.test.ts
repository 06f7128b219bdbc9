// Runs the manual's code against the built package. The opening fence of a block says what is done with it:
//
//   ts              It is run as a program. It must print the `text output` block that follows it, or else nothing.
//   console         Each `$` line is run in a shell, and must print the lines under it.
//   ... file=NAME   It is saved under that name for the page's other blocks, and is not run by itself.
//   ... docker      It needs an engine. Any other block is run with none.
//   ... fails       Its commands must exit with an error. Any others must succeed.
//   ... no-run      It cannot run here, or test/adapters/examples.test.ts runs it.
//
// In the expected output, `…` stands for any text within one line. Other blocks, such as `sh`, are not run.

import { exec, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { useCommands } from '../support/commands.js';
import { containerTest } from '../support/engine.js';
import { checkout } from '../support/processes.js';
import { type Block, blocksOf, pages } from './pages.js';
import { makeProject } from './project.js';

const NO_ENGINE = { DOCKER_HOST: 'unix:///nonexistent/docker.sock' };
const SNIPPET_TIMEOUT_MS = 50_000;
/** The first holds only declarations, and the second describes the source. */
const NOT_RUN = ['docs/api.md', 'docs/architecture.md'];
const pagesWithSnippets = pages.filter((page) => !NOT_RUN.includes(page));

const commands = useCommands();
const parent = mkdtempSync(join(tmpdir(), 'hardwall-docs-'));
const folderOf = (page: string) => join(parent, page.replaceAll('/', '-'));
const isProgram = ({ language, marks, file }: Block) => language === 'ts' && !file && !marks.includes('no-run');
const fileOf = (block: Block) => (isProgram(block) ? `line-${block.line}.ts` : block.file);

beforeAll(() => {
  for (const page of pagesWithSnippets) {
    makeProject(folderOf(page), commands.image);
    for (const block of blocksOf(page).filter(fileOf)) writeFileSync(join(folderOf(page), fileOf(block)), block.code);
  }
});
afterAll(() => rmSync(parent, { recursive: true, force: true }));

interface Step {
  command: string;
  expected: string;
}

function stepsOf(block: Block, next: Block | undefined): Step[] {
  if (isProgram(block)) {
    return [{ command: `node ${fileOf(block)}`, expected: next?.marks.includes('output') ? next.code : '' }];
  }
  if (block.language !== 'console' || block.marks.includes('no-run')) return [];
  return [...block.code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)].map(([, command, expected]) => ({
    command,
    expected,
  }));
}

function runInShell(command: string, cwd: string, variables: object): Promise<{ printed: string; failed: boolean }> {
  const PATH = [dirname(process.execPath), join(cwd, 'node_modules/.bin'), process.env.PATH].join(delimiter);
  const env = { ...process.env, FORCE_COLOR: undefined, PATH, ...variables };
  return new Promise((resolve) => {
    exec(`exec 2>&1; ${command}`, { cwd, env, timeout: SNIPPET_TIMEOUT_MS }, (error, printed) =>
      resolve({ printed, failed: error !== null }),
    );
  });
}

function expectOutput(printed: string, expected: string): void {
  const pattern = new RegExp(`^${expected.trimEnd().split('…').map(RegExp.escape).join('.*')}$`);
  // Comparing the strings gives a readable difference.
  if (!pattern.test(printed.trimEnd())) expect(printed.trimEnd()).toBe(expected.trimEnd());
}

for (const page of pagesWithSnippets) {
  const blocks = blocksOf(page);
  for (const [index, block] of blocks.entries()) {
    const steps = stepsOf(block, blocks[index + 1]);
    if (steps.length === 0) continue;
    const needsEngine = block.marks.includes('docker');
    (needsEngine ? containerTest : test)(`${page}:${block.line} prints what the page shows`, async () => {
      for (const { command, expected } of steps) {
        const { printed, failed } = await runInShell(command, folderOf(page), needsEngine ? {} : NO_ENGINE);
        expectOutput(printed, expected);
        expect(failed, `whether \`${command}\` failed`).toBe(block.marks.includes('fails'));
      }
    });
  }
}

test.for(['README.md', 'docs/tutorial.md', 'docs/recipes.md'])('no program is exempt from running: %s', (page) => {
  expect(blocksOf(page).filter(({ marks }) => marks.includes('no-run'))).toEqual([]);
});

test('the programs compile against the published types', () => {
  const compilerOptions = {
    module: 'nodenext',
    target: 'esnext',
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    types: ['node'],
    typeRoots: [join(checkout, 'node_modules/@types')],
  };
  writeFileSync(join(parent, 'tsconfig.json'), JSON.stringify({ compilerOptions, include: ['*/*.ts'] }));
  const tsc = spawnSync(process.execPath, [join(checkout, 'node_modules/typescript/bin/tsc'), '-p', parent], {
    encoding: 'utf8',
  });
  expect([tsc.stdout, tsc.status]).toEqual(['', 0]);
});

describe.for(['README.md', 'docs/mcp.md'])('the MCP entry of %s', (page) => {
  test('starts the installed package from any folder, with no npm or npx to fetch another', async () => {
    const { code } = blocksOf(page).find((block) => block.code.includes('"hardwall": {'));
    const entry = JSON.parse(code.replaceAll('/path/to/app', folderOf(page))).mcpServers.hardwall;
    expect(entry.command).toBe('node');

    const client = new Client({ name: 'test', version: '1.0.0' });
    onTestFinished(() => client.close());
    const env = { ...NO_ENGINE, PATH: dirname(process.execPath) };
    await client.connect(new StdioClientTransport({ ...entry, env, cwd: tmpdir(), stderr: 'ignore' }));
    const reply = await client.callTool({ name: 'run_code', arguments: { code: '6 * 7' } });
    expect(reply.content).toEqual([{ type: 'text', text: '42' }]);
  });
});
