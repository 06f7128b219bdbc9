import { describeTools, type ExecDefaults, type RunOptions, type Sandbox } from '@hardwall/sdk';
import { effectiveOptions } from '@hardwall/sdk/internal';
import type { McpServer, RegisteredTool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import {
  checkOptions,
  codeDescription,
  codeInput,
  howToWriteCode,
  runForModel,
  type CodeOptions,
} from '../code-tool.js';
import { environmentText } from '../text/environment.js';
import { textBudget } from '../text/result.js';
import { registerRunCommand, type OnContainerCall } from './run-command.js';
import { listTools, searchTools, type CatalogueEntry } from './search.js';

export interface CodeToolsOptions extends CodeOptions {
  /** Added to the description of `run_code`. */
  notes?: string;
  /**
   * Adds `run_command`, which needs Docker, with these options. By default it shares `tools` and `approve` with
   * `run_code`.
   */
  commands?: ExecDefaults;
}

/** Some MCP hosts truncate a tool description that is longer than this. */
const MAX_DESCRIPTION = 2000;

/** The least room for the list of what the code can use, however long the notes are. */
const MIN_ENVIRONMENT = 800;

function summariseTools(catalogue: CatalogueEntry[]): string {
  const groups = Map.groupBy(catalogue, ({ path }) => (path.length > 1 ? path[0] : 'the top level'));
  const counts = Array.from(groups, ([name, { length }]) => `${length} in ${name}`).join(', ');
  return counts && `The code can call async tools: ${counts}. Get their declarations from search_tools first.`;
}

function describeRunCode(options: RunOptions, catalogue: CatalogueEntry[], notes: string | undefined): string {
  const introduction = [howToWriteCode(options), notes].filter(Boolean).join('\n\n');
  const whole = codeDescription(options, introduction);
  if (whole.length <= MAX_DESCRIPTION) return whole;
  const tools = summariseTools(catalogue);
  const room = Math.max(MAX_DESCRIPTION - `${introduction}\n\n\n\n${tools}`.length, MIN_ENVIRONMENT);
  return [introduction, environmentText(options, room), tools].filter(Boolean).join('\n\n');
}

/** Adds `run_code`, `search_tools` and, if asked, `run_command` to an MCP server. */
export function registerCodeTools(server: McpServer, sandbox: Sandbox, options: CodeToolsOptions = {}): void {
  addCodeTools(server, sandbox, options);
}

/** `registerCodeTools` with what `hardwall mcp` needs besides. It returns `run_command`, if that was asked for. */
export function addCodeTools(
  server: McpServer,
  sandbox: Sandbox,
  { notes, commands, ...options }: CodeToolsOptions,
  onContainerCall?: OnContainerCall,
): RegisteredTool | undefined {
  checkOptions(options);
  const described = effectiveOptions(sandbox, options);
  const { tools = {} } = described;
  const maxChars = textBudget(options.maxChars);
  // This throws on invalid tools, including cyclic namespaces, before `listTools` walks them.
  describeTools(tools);
  const catalogue = listTools(tools);

  server.registerTool(
    'run_code',
    { description: describeRunCode(described, catalogue, notes), inputSchema: codeInput },
    async ({ code }, { mcpReq }) => {
      using _call = described.trust === 'untrusted' ? onContainerCall?.(mcpReq) : undefined;
      const { text, failed } = await runForModel(sandbox, code, { ...options, signal: mcpReq.signal });
      return { content: [{ type: 'text', text }], isError: failed };
    },
  );
  server.registerTool(
    'search_tools',
    {
      description: 'Finds the tools that run_code can call, and gives their TypeScript declarations.',
      inputSchema: z.object({ query: z.string().default('').describe('A few words, or nothing to list every name') }),
      annotations: { readOnlyHint: true },
    },
    ({ query }) => ({ content: [{ type: 'text', text: searchTools(catalogue, query, maxChars) }] }),
  );
  if (!commands) return undefined;
  const { approve } = options;
  const defaults = { ...(options.tools && { tools }), ...(approve && { approve }), ...commands };
  return registerRunCommand(server, sandbox, defaults, maxChars, onContainerCall);
}
