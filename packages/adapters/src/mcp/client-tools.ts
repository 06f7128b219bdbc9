import { describeTools, tool, type Tool } from '@hardwall/sdk';
import type { CallToolResult, Client, Tool as McpTool } from '@modelcontextprotocol/client';
import { describedSchema } from '../described-schema.js';

export interface McpToolsOptions {
  /** Which of the server's tools need the run's `approve`. By default, none. */
  needsApproval?: (tool: McpTool) => boolean;
  /** Stops the listing. */
  signal?: AbortSignal;
}

class McpToolError extends Error {
  override readonly name = 'McpToolError';
}

/** The run's own deadline ends a call, not the client's 60 seconds. This is the longest timer that Node has. */
const NO_TIMEOUT = 2 ** 31 - 1;

/** A 64-bit id would come out of a number as another id, so it stays a string. */
function keepDigits(_key: string, value: unknown, { source = '' }: { source?: string } = {}): unknown {
  return typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? source : value;
}

/** A pattern in another language's dialect would refuse every call, so it is left for the server to check. */
function dropForeignPattern(key: string, value: unknown): unknown {
  try {
    if (key === 'pattern' && typeof value === 'string') RegExp(value, 'u');
    return value;
  } catch {
    return undefined;
  }
}

/** The app cannot rename a server's tools, so where `get-user` and `get_user` would clash, the later gets a suffix. */
function freeKeys(): (name: string) => string {
  const declared = (key: string): string => describeTools({ server: { [key]: () => {} } });
  const taken = new Set<string>();
  let clashes = 1;
  return (name) => {
    let key = name;
    while (taken.has(declared(key))) key = `${name}_${++clashes}`;
    taken.add(declared(key));
    return key;
  };
}

function toData({ isError, structuredContent, content = [] }: CallToolResult): unknown {
  const texts = content.flatMap((block) => (block.type === 'text' ? [block.text] : []));
  if (isError) throw new McpToolError(texts.join('\n') || 'The tool failed without a message.');
  if (structuredContent !== undefined) return structuredContent;
  if (texts.length < content.length) return content;
  try {
    const values = texts.map((text) => JSON.parse(text, keepDigits));
    return values.length > 1 ? values : values[0];
  } catch {
    return texts.join('\n');
  }
}

/** The tools of a connected MCP client, as a namespace of sandbox tools. */
export async function mcpTools(
  client: Pick<Client, 'listTools' | 'callTool'>,
  { needsApproval, signal }: McpToolsOptions = {},
): Promise<Record<string, Tool>> {
  // Given no cursor, the client reads every page.
  const { tools } = await client.listTools(undefined, { signal });
  const keyFor = freeKeys();
  const entries = tools.map((listed) => {
    const { name, title, description = title, inputSchema, outputSchema } = listed;
    const wrapped = tool({
      description,
      input: JSON.parse(JSON.stringify(inputSchema), dropForeignPattern),
      // The client checks replies against it.
      output: outputSchema && describedSchema(() => outputSchema),
      needsApproval: needsApproval !== undefined && needsApproval(listed) !== false,
      run: async (input, context) =>
        toData(await client.callTool({ name, arguments: input }, { signal: context.signal, timeout: NO_TIMEOUT })),
    });
    return [keyFor(name), wrapped];
  });
  return Object.fromEntries(entries);
}
