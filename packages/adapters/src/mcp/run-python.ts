import { randomUUID } from 'node:crypto';
import type { Sandbox } from '@hardwall/sdk';
import type { McpServer, RegisteredTool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { hasConversation } from '../python/conversations.js';
import { checkPython, HOW_TO_WRITE_PYTHON, pythonDescription, pythonInput } from '../python/python-tool.js';
import { runCellForModel, type PythonCodeOptions } from '../python/python-tool.js';
import { withApprovals } from './approvals.js';
import { MAX_DESCRIPTION } from './describe.js';
import type { ContainerToolSettings } from './run-command.js';

// One connection may carry many conversations, and one conversation many connections. So the model holds the id.
const input = z.strictObject({
  ...pythonInput.shape,
  session: z
    .string()
    .optional()
    .describe('From the last reply, to keep its variables and files. Omit it to start afresh'),
});

const SEARCH_FIRST =
  "It can await run_code's tools, as in `await namespace.name(key=value)`. Find them with search_tools first.";

/** The key cannot be that of another adapter's conversation, which is a JSON array. */
const keyOf = (session: string): string => `mcp ${session}`;

export function registerRunPython(
  server: McpServer,
  sandbox: Sandbox,
  options: PythonCodeOptions,
  { maxChars, onContainerCall, channelFor }: ContainerToolSettings,
): RegisteredTool {
  checkPython(options);
  const introduction = `${HOW_TO_WRITE_PYTHON} Pass the \`session\` of the last reply each time.`;
  const whole = pythonDescription(sandbox, options, introduction);
  const description = whole.length <= MAX_DESCRIPTION ? whole : `${introduction}\n\n${SEARCH_FIRST}`;

  return server.registerTool('run_python', { description, inputSchema: input }, async (request, context) => {
    using _call = onContainerCall?.(context.mcpReq);
    return await withApprovals(sandbox, { channel: channelFor(context), context, request }, async (asking) => {
      // Only an id that we made is used, since two clients could choose the same one.
      const given = request.session?.trim().toLowerCase();
      const session = given && hasConversation(sandbox, keyOf(given)) ? given : randomUUID();
      const settings = { maxChars, ...options, ...asking };
      const { text, images, failed } = await runCellForModel(sandbox, keyOf(session), request.code, settings);
      const replaced = given && given !== session ? ' (new, as the one given is not open)' : '';
      const footer = hasConversation(sandbox, keyOf(session)) ? `\n\nsession: ${session}${replaced}` : '';
      const pictures = images.map((image) => ({ type: 'image' as const, ...image }));
      return { content: [{ type: 'text', text: text + footer }, ...pictures], isError: failed };
    });
  });
}
