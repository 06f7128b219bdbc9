import { describeTools, tool, type Tool } from '@hardwall/sdk';
import type { CallToolResult, Client, Tool as McpTool } from '@modelcontextprotocol/client';
import { describedSchema } from '../described-schema.js';

export interface McpToolsOptions {
  /** Which of the server's tools need the run's `approve`. By default, none. */
  needsApproval?: (tool: McpTool) => boolean;
  /** Cancels the request that lists the server's tools. */
  signal?: AbortSignal;
}

class McpToolError extends Error {
  override readonly name = 'McpToolError';
}

/** Disables an MCP request's 60-second timeout, so that the run's own limits apply. It is Node's longest timer. */
export const NO_TIMEOUT = 2 ** 31 - 1;

/** A JSON reviver that keeps integers too large for a number as strings, so that a 64-bit id is not rounded. */
function keepLargeIntegers(_key: string, value: unknown, { source = '' }: { source?: string } = {}): unknown {
  return typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? source : value;
}

/**
 * A JSON reviver that drops a `pattern` which JavaScript cannot compile. It would make every call fail validation, so
 * checking it is left to the server.
 */
function dropInvalidPattern(key: string, value: unknown): unknown {
  try {
    if (key === 'pattern' && typeof value === 'string') RegExp(value, 'u');
    return value;
  } catch {
    return undefined;
  }
}

/**
 * Returns a function that makes tool names unique. The app cannot rename a server's tools, so if `get-user` and
 * `get_user` would become the same identifier, the later one gets a numeric suffix.
 */
function uniqueNamer(): (name: string) => string {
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
    const values = texts.map((text) => JSON.parse(text, keepLargeIntegers));
    return values.length > 1 ? values : values[0];
  } catch {
    return texts.join('\n');
  }
}

/** Returns the tools of a connected MCP client as a namespace of sandbox tools. */
export async function mcpTools(
  client: Pick<Client, 'listTools' | 'callTool'>,
  { needsApproval, signal }: McpToolsOptions = {},
): Promise<Record<string, Tool>> {
  // Without a cursor, the client fetches every page of the list.
  const { tools } = await client.listTools(undefined, { signal });
  const keyFor = uniqueNamer();
  const entries = tools.map((listed) => {
    const { name, title, description = title, inputSchema, outputSchema, annotations } = listed;
    const wrapped = tool({
      description,
      input: JSON.parse(JSON.stringify(inputSchema), dropInvalidPattern),
      // This only describes the output. The MCP client already validates replies against the schema.
      output: outputSchema && describedSchema(() => outputSchema),
      needsApproval: needsApproval !== undefined && needsApproval(listed) !== false,
      readOnly: annotations?.readOnlyHint === true,
      run: async (input, context) =>
        toData(await client.callTool({ name, arguments: input }, { signal: context.signal, timeout: NO_TIMEOUT })),
    });
    return [keyFor(name), wrapped];
  });
  return Object.fromEntries(entries);
}
