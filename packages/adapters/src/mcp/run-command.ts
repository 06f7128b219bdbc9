import { isUtf8 } from 'node:buffer';
import type { ExecDefaults, ExecResult, Sandbox } from '@hardwall/sdk';
import type { CallToolResult, McpServer, RegisteredTool, ServerContext } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { commandToText } from '../text/command.js';
import { ReplyImages } from '../text/images.js';
import { rejectionToText } from '../text/result.js';
import { withApprovals, type Channel } from './approvals.js';

// The schema is strict, so a model that passes an option such as a limit or an image is told that there is none.
const input = z.strictObject({
  code: z.string().describe('The whole program'),
  language: z
    .string()
    .default('shell')
    .describe('shell, python, javascript, typescript, c, cpp, go, rust, java, ruby, php, perl or lua'),
  files: z.record(z.string(), z.string()).optional().describe('Text files to write first, by relative path'),
  outputs: z.array(z.string()).default(['**/*.{png,jpg,jpeg,gif,webp}']).describe('Globs of the files to bring back'),
});

function reply(result: ExecResult, maxChars: number): CallToolResult {
  const images = new ReplyImages();
  const sections = Object.entries(result.files).map(([path, bytes]) => {
    const image = images.add(bytes);
    if (image) return `File ${path}: ${image}`;
    return isUtf8(bytes) ? `File ${path}:\n${Buffer.from(bytes)}` : `File ${path}: ${bytes.length} bytes, not text.`;
  });
  const text = commandToText(result, sections, maxChars);
  const pictures = images.list.map((image) => ({ type: 'image' as const, ...image }));
  return { content: [{ type: 'text', text }, ...pictures], isError: result.status !== 'ok' };
}

/** Called when a tool starts work that needs a container. What it returns is disposed of when the work ends. */
export type OnContainerCall = (request: ServerContext['mcpReq']) => Disposable | undefined;

export interface ContainerToolSettings {
  maxChars: number;
  onContainerCall: OnContainerCall | undefined;
  channelFor(context: ServerContext): Channel;
}

export function registerRunCommand(
  server: McpServer,
  sandbox: Sandbox,
  defaults: ExecDefaults,
  { maxChars, onContainerCall, channelFor }: ContainerToolSettings,
): RegisteredTool {
  const description =
    'Runs a program in a fresh Linux container with no network, and gives its output and the files that `outputs` ' +
    'matches; images come back as images. Nothing lasts between calls, and nothing can be installed.';
  const withTools =
    " It can call run_code's tools: in Python, `from hardwall import tools; tools.namespace.name({…})`; elsewhere, " +
    "`hardwall-tool namespace.name '{…}'`.";
  return server.registerTool(
    'run_command',
    { description: description + (Object.keys(defaults.tools ?? {}).length > 0 ? withTools : ''), inputSchema: input },
    async (request, context) => {
      using _call = onContainerCall?.(context.mcpReq);
      return await withApprovals(sandbox, { channel: channelFor(context), context, request }, async (asking) => {
        try {
          return reply(await sandbox.exec({ ...request, ...defaults, ...asking }), maxChars);
        } catch (error) {
          return { content: [{ type: 'text', text: rejectionToText(error, { maxChars }) }], isError: true };
        }
      });
    },
  );
}
