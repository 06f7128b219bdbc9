// Applies a server's `allow`, `deny` and `approve` lists.
import { mcpTools } from '@hardwall/adapters';
import type { Tools } from '@hardwall/sdk';
import type { Client } from '@modelcontextprotocol/client';
import type { ServerConfig } from './config.js';

const LISTS = ['allow', 'deny', 'approve'] as const;

type List = (typeof LISTS)[number];

const loosely = (name: string): string => name.toLowerCase().replace(/[-\s]/g, '_');

/**
 * In a pattern, `*` stands for any text. Few people read a server's stderr, so a slip in case or punctuation must not
 * let a call through: only `allow` is exact.
 */
function matches(list: List, pattern: string, name: string): boolean {
  const fold = (text: string): string => (list === 'allow' ? text : loosely(text));
  const parts = fold(pattern)
    .split(/\*+/)
    .map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 's').test(fold(name));
}

function describeMiss(list: string, pattern: string, names: string[]): string {
  const near = names.find((name) => loosely(name) === loosely(pattern.split('.').at(-1)!));
  const advice = near ? `Did you mean ${JSON.stringify(near)}?` : `Its tools are: ${names.join(', ') || 'none'}.`;
  return `has no tool that matches ${JSON.stringify(pattern)} in its "${list}" list. ${advice}`;
}

/** A tool that is left out is never wrapped, so the code can neither find it nor call it. */
export async function permittedTools(
  client: Client,
  config: Pick<ServerConfig, List>,
  { signal, warn }: { signal: AbortSignal; warn(problem: string): void },
): Promise<Tools> {
  const { tools } = await client.listTools(undefined, { signal });
  const names = tools.map(({ name }) => name);
  for (const list of LISTS) {
    for (const pattern of config[list] ?? []) {
      if (!names.some((name) => matches(list, pattern, name))) warn(describeMiss(list, pattern, names));
    }
  }
  const isIn = (list: List, name: string): boolean | undefined =>
    config[list]?.some((pattern) => matches(list, pattern, name));
  const permitted = tools.filter(({ name }) => (isIn('allow', name) ?? true) && !isIn('deny', name));
  return mcpTools(
    { listTools: async () => ({ tools: permitted }), callTool: client.callTool.bind(client) },
    { needsApproval: ({ name }) => isIn('approve', name) ?? false },
  );
}
