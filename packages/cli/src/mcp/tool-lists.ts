// Applies a server's `allow`, `deny` and `approve` lists.
import { mcpTools } from '@hardwall/adapters';
import type { Tools } from '@hardwall/sdk';
import type { Client } from '@modelcontextprotocol/client';
import type { ServerConfig } from './config.js';

const LISTS = ['allow', 'deny', 'approve'] as const;

/** In a pattern, `*` stands for any text and every other character for itself. */
function matches(pattern: string, name: string): boolean {
  const parts = pattern.split(/\*+/).map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 's').test(name);
}

const isIn = (list: string[], name: string): boolean => list.some((pattern) => matches(pattern, name));

const loosely = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, '');

function describeMiss(list: string, pattern: string, names: string[]): string {
  const near = names.find((name) => loosely(name) === loosely(pattern.split('.').at(-1)!));
  const advice = near ? `Did you mean ${JSON.stringify(near)}?` : `Its tools are: ${names.join(', ') || 'none'}.`;
  return `has no tool that matches ${JSON.stringify(pattern)} in its "${list}" list. ${advice}`;
}

/** A tool that is left out is never wrapped, so the code can neither find it nor call it. */
export async function permittedTools(
  client: Client,
  config: Pick<ServerConfig, (typeof LISTS)[number]>,
  { signal, warn }: { signal: AbortSignal; warn(problem: string): void },
): Promise<Tools> {
  const { tools } = await client.listTools(undefined, { signal });
  const names = tools.map(({ name }) => name);
  for (const list of LISTS) {
    for (const pattern of config[list] ?? []) {
      if (!names.some((name) => matches(pattern, name))) warn(describeMiss(list, pattern, names));
    }
  }
  const { allow = ['*'], deny = [], approve = [] } = config;
  const permitted = tools.filter(({ name }) => isIn(allow, name) && !isIn(deny, name));
  return mcpTools(
    { listTools: async () => ({ tools: permitted }), callTool: client.callTool.bind(client) },
    { needsApproval: ({ name }) => isIn(approve, name) },
  );
}
