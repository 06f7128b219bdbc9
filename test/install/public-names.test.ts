// Programs are written against these names. Add to the lists freely; taking a name off one is a breaking change.

import { createSandbox } from 'hardwall';
import { beforeAll, expect, test } from 'vitest';
import { readPublicTypes } from '../../scripts/docs/public-types.mjs';
import { useCommands } from '../support/commands.js';
import { containerTest } from '../support/engine.js';

const EXPORTS: Record<string, { values: string[]; types: string[] }> = {
  hardwall: {
    values: ['HardwallError', 'bundlePackages', 'createSandbox', 'describeTools', 'exec', 'run', 'runVerified', 'tool'],
    types: [
      'Answer',
      'ApprovalRequest',
      'Approve',
      'CallRecord',
      'CellOptions',
      'CellResult',
      'Display',
      'PythonContext',
      'PythonOptions',
      'Check',
      'Context',
      'ContextOptions',
      'ContextRunOptions',
      'DurableResult',
      'DurableRunOptions',
      'ErrorCode',
      'ExecDefaults',
      'ExecLimits',
      'ExecRequest',
      'ExecResult',
      'ExternalTool',
      'FetchOption',
      'FileInfo',
      'ForwardedPort',
      'Handles',
      'Limits',
      'LogEntry',
      'NetworkOptions',
      'OutputChunk',
      'PackageBundle',
      'PausedResult',
      'PendingCall',
      'ResumeOptions',
      'RouteRequest',
      'RunError',
      'RunEvent',
      'RunOptions',
      'RunResult',
      'RunSummary',
      'Sandbox',
      'SandboxOptions',
      'SandboxStats',
      'Snapshot',
      'SpawnedCommand',
      'Store',
      'StoredRun',
      'Tier',
      'Tool',
      'ToolContext',
      'Tools',
      'Trust',
      'VerifiedOptions',
      'VerifiedResult',
      'Workspace',
      'WorkspaceOptions',
      'WorkspaceRequest',
    ],
  },
  'hardwall/ai': {
    values: ['approvalStep', 'codeTool', 'pythonTool', 'sandboxSession'],
    types: ['CodeToolOptions', 'PausedOutput', 'PythonOutput', 'PythonToolOptions'],
  },
  'hardwall/tanstack': { values: ['isolateDriver'], types: ['DriverOptions'] },
  'hardwall/codemode': { values: ['executor'], types: ['ExecutorOptions'] },
  'hardwall/openai': {
    values: ['codeTool', 'pythonTool', 'shell'],
    types: ['CodeToolOptions', 'PythonToolOptions', 'ShellOptions'],
  },
  'hardwall/mcp': { values: ['mcpTools', 'registerCodeTools'], types: ['CodeToolsOptions', 'McpToolsOptions'] },
  'hardwall/text': { values: ['describeEnvironment', 'resultToText'], types: ['TextOptions'] },
  'hardwall/postgres': { values: ['postgresStore'], types: ['PostgresPool'] },
  'hardwall/server': {
    values: ['serve'],
    types: ['ConnectionRequest', 'Daemon', 'LogRecord', 'Policy', 'ServeOptions'],
  },
  'hardwall/client': { values: ['HardwallError', 'connect'], types: ['ConnectOptions'] },
};

const MEMBERS: Record<string, string[]> = {
  Sandbox: [
    'run',
    'resume',
    'runs',
    'snapshots',
    'exec',
    'workspace',
    'context',
    'invoke',
    'warm',
    'stats',
    'close',
    '[Symbol.asyncDispose]',
  ],
  Context: ['run', 'close', '[Symbol.asyncDispose]'],
  Workspace: [
    'id',
    'root',
    'exec',
    'spawn',
    'readFile',
    'writeFile',
    'list',
    'stat',
    'mkdir',
    'symlink',
    'remove',
    'copyIn',
    'copyOut',
    'snapshot',
    'fork',
    'forward',
    'close',
    '[Symbol.asyncDispose]',
  ],
};

let published: ReturnType<typeof readPublicTypes>;
beforeAll(() => {
  published = readPublicTypes();
});

test('the package has exactly these entry points', () => {
  expect(new Set(published.keys())).toEqual(new Set(Object.keys(EXPORTS)));
});

test.for(Object.keys(EXPORTS))('%s exports exactly these values at run time', async (specifier) => {
  expect(new Set(Object.keys(await import(specifier)))).toEqual(new Set(EXPORTS[specifier].values));
});

test.for(Object.keys(EXPORTS))('%s declares exactly these values and types', (specifier) => {
  const declared = [...published.get(specifier)];
  const names = (isValue: boolean) => declared.filter(([, each]) => each.isValue === isValue).map(([name]) => name);
  expect(new Set(names(true))).toEqual(new Set(EXPORTS[specifier].values));
  expect(new Set(names(false))).toEqual(new Set(EXPORTS[specifier].types));
});

test.for(Object.keys(MEMBERS))('%s declares exactly these members', (name) => {
  expect(new Set(published.get('hardwall').get(name).members)).toEqual(new Set(MEMBERS[name]));
});

/** The pinned members that an object lacks. */
const missingFrom = (object: object, name: string) =>
  MEMBERS[name].filter(
    (member) => object[member === '[Symbol.asyncDispose]' ? Symbol.asyncDispose : member] === undefined,
  );

const commands = useCommands();

test('a sandbox and a context have their members at run time', async () => {
  await using sandbox = createSandbox();
  await using context = await sandbox.context();
  expect([missingFrom(sandbox, 'Sandbox'), missingFrom(context, 'Context')]).toEqual([[], []]);
});

containerTest('a workspace has its members at run time', async () => {
  await using workspace = await commands.sandbox.workspace();
  expect(missingFrom(workspace, 'Workspace')).toEqual([]);
});
