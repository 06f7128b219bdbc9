import { describeTools, HardwallError, type ExecDefaults, type Sandbox, type SandboxOptions } from '@hardwall/sdk';
import { bothListeners, effectiveOptions } from '@hardwall/sdk/internal';
import type { McpServer, RegisteredTool, ServerContext } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { checkOptions, codeInput, type CodeOptions } from '../code-tool.js';
import type { PythonCodeOptions } from '../python/python-tool.js';
import { textBudget } from '../text/result.js';
import { channelOf, type Channel } from './approvals.js';
import { describeRunCode } from './describe.js';
import { runCode } from './run-code.js';
import { registerRunCommand, type ContainerToolSettings, type OnContainerCall } from './run-command.js';
import { registerRunPython } from './run-python.js';
import { listTools, toolSearch } from './search.js';

export interface CodeToolsOptions extends CodeOptions {
  /** Added to the description of `run_code`. */
  notes?: string;
  /**
   * Adds `run_command`, which needs Docker, with these options. By default it shares `tools`, `approve` and `onEvent`
   * with `run_code`.
   */
  commands?: ExecDefaults;
  /** Adds `run_python`, which needs Docker too, and shares the same three options. */
  python?: PythonCodeOptions;
  /** Journals each `run_code` in the sandbox's store. With `input_required`, an approval then survives a restart. */
  durable?: boolean | undefined;
}

/** Adds `run_code`, `search_tools` and, if asked, `run_command` and `run_python` to an MCP server. */
export function registerCodeTools(server: McpServer, sandbox: Sandbox, options: CodeToolsOptions = {}): void {
  addCodeTools(server, sandbox, options);
}

/** `registerCodeTools` with what `hardwall mcp` needs besides. It returns the tools that need Docker. */
export function addCodeTools(
  server: McpServer,
  sandbox: Sandbox,
  { notes, commands, python, durable = false, ...options }: CodeToolsOptions,
  onContainerCall?: OnContainerCall,
): RegisteredTool[] {
  checkOptions(options);
  if (typeof durable !== 'boolean') throw new HardwallError('INVALID_OPTIONS', 'durable must be true or false.');
  const described: SandboxOptions = effectiveOptions(sandbox, options);
  const { tools = {} } = described;
  const maxChars = textBudget(options.maxChars);
  // This throws on invalid tools, including cyclic namespaces, before `listTools` walks them.
  describeTools(tools);
  const catalogue = listTools(tools);
  const search = toolSearch(catalogue, maxChars);

  server.registerTool(
    'run_code',
    { description: describeRunCode(described, catalogue, notes), inputSchema: codeInput },
    async ({ code }, context) => {
      using _call = described.trust === 'untrusted' ? onContainerCall?.(context.mcpReq) : undefined;
      const channel = described.approve ? 'app' : channelOf(server, context);
      return await runCode(sandbox, code, { ...options, durable }, { channel, context });
    },
  );
  server.registerTool(
    'search_tools',
    {
      description: 'Finds the tools that run_code can call, and gives their TypeScript declarations.',
      inputSchema: z.object({ query: z.string().default('').describe('A few words, or nothing to list every name') }),
      annotations: { readOnlyHint: true },
    },
    ({ query }) => ({ content: [{ type: 'text', text: search(query) }] }),
  );

  function shared<T extends ExecDefaults | PythonCodeOptions>(
    own: T,
    sandboxApproves: unknown,
  ): [T, ContainerToolSettings] {
    const { approve } = options;
    const onEvent = bothListeners(options.onEvent, own.onEvent);
    const defaults = { ...(options.tools && { tools }), ...(approve && { approve }), ...own, onEvent };
    // An app that decides any approval itself has not handed the others to its client.
    const appDecides = described.approve ?? defaults.approve ?? sandboxApproves;
    const channelFor = (context: ServerContext): Channel => (appDecides ? 'app' : channelOf(server, context));
    return [defaults, { maxChars, onContainerCall, channelFor }];
  }
  return [
    ...(commands ? [registerRunCommand(server, sandbox, ...shared(commands, described.exec?.approve))] : []),
    ...(python ? [registerRunPython(server, sandbox, ...shared(python, undefined))] : []),
  ];
}
