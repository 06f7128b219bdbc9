import type { ExecDefaults, Sandbox, Tools } from '@hardwall/sdk';
import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import {
  checkOptions,
  codeDescription,
  codeInput,
  HOW_TO_WRITE_CODE,
  runForModel,
  type CodeOptions,
} from '../code-tool.js';
import { textBudget } from '../text/result.js';
import { registerRunCommand } from './run-command.js';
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

function describeRunCode(tools: Tools, catalogue: CatalogueEntry[], notes: string | undefined): string {
  const introduction = notes ? `${HOW_TO_WRITE_CODE}\n\n${notes}` : HOW_TO_WRITE_CODE;
  const whole = codeDescription(tools, introduction);
  if (whole.length <= MAX_DESCRIPTION) return whole;
  const groups = Map.groupBy(catalogue, ({ path }) => (path.length > 1 ? path[0] : 'the top level'));
  const counts = Array.from(groups, ([name, { length }]) => `${length} in ${name}`).join(', ');
  return `${introduction}\n\nThe code can call async tools: ${counts}. Get their declarations from search_tools first.`;
}

/** Adds `run_code`, `search_tools` and, if asked, `run_command` to an MCP server. */
export function registerCodeTools(
  server: McpServer,
  sandbox: Sandbox,
  { notes, commands, ...options }: CodeToolsOptions = {},
): void {
  checkOptions(options);
  const { tools = {} } = options;
  const maxChars = textBudget(options.maxChars);
  // This throws on invalid tools, including cyclic namespaces, before `listTools` walks them.
  codeDescription(tools);
  const catalogue = listTools(tools);

  server.registerTool(
    'run_code',
    { description: describeRunCode(tools, catalogue, notes), inputSchema: codeInput },
    async ({ code }, { mcpReq }) => {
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
  if (commands) {
    const { approve } = options;
    registerRunCommand(
      server,
      sandbox,
      { ...(options.tools && { tools }), ...(approve && { approve }), ...commands },
      maxChars,
    );
  }
}
