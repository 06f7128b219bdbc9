import { isUtf8 } from 'node:buffer';
import type { ExecDefaults, ExecResult, Sandbox } from '@hardwall/sdk';
import type { CallToolResult, McpServer, RegisteredTool, ServerContext } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { commandToText } from '../text/command.js';
import { rejectionToText } from '../text/result.js';
import { withApprovals, type Channel } from './approvals.js';

/** MCP hosts and model APIs refuse a reply with many more images, or image bytes, than this. */
const MAX_IMAGES = 8;
const MAX_IMAGE_BYTES = 3 * 1024 * 1024;

/**
 * Images are recognised by their first bytes, because one mislabelled image makes a model API refuse the conversation.
 */
const SIGNATURES = {
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
};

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

function describeFiles(files: ExecResult['files']): { images: CallToolResult['content']; sections: string[] } {
  const images: CallToolResult['content'] = [];
  let room = MAX_IMAGE_BYTES;
  const sections = Object.entries(files).map(([path, content]) => {
    const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
    const [mimeType] = Object.entries(SIGNATURES).find(([, start]) => start.test(bytes.toString('hex', 0, 12))) ?? [];
    if (!mimeType) return isUtf8(bytes) ? `File ${path}:\n${bytes}` : `File ${path}: ${bytes.length} bytes, not text.`;
    if (images.length >= MAX_IMAGES || bytes.length > room) {
      return `File ${path}: not shown, as a reply holds ${MAX_IMAGES} images and ${MAX_IMAGE_BYTES} bytes of them.`;
    }
    room -= bytes.length;
    return `File ${path}: image ${images.push({ type: 'image', mimeType, data: bytes.toString('base64') })} below.`;
  });
  return { images, sections };
}

function reply(result: ExecResult, maxChars: number): CallToolResult {
  const { images, sections } = describeFiles(result.files);
  const text = commandToText(result, sections, maxChars);
  return { content: [{ type: 'text', text }, ...images], isError: result.status !== 'ok' };
}

/** Called when a tool starts work that needs a container. What it returns is disposed of when the work ends. */
export type OnContainerCall = (request: ServerContext['mcpReq']) => Disposable | undefined;

interface CommandSettings {
  maxChars: number;
  onContainerCall: OnContainerCall | undefined;
  channelFor(context: ServerContext): Channel;
}

export function registerRunCommand(
  server: McpServer,
  sandbox: Sandbox,
  defaults: ExecDefaults,
  { maxChars, onContainerCall, channelFor }: CommandSettings,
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
