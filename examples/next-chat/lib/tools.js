import { appendFile } from 'node:fs/promises';
import { tool } from 'ai';
import { z } from 'zod';

// Each effect is a line in this file, so that you can see that it happens once.
const record = (line) => appendFile('data/effects.log', `${line}\n`);

export const tools = {
  email: tool({
    description: 'Emails the customer.',
    inputSchema: z.object({ text: z.string() }),
    execute: ({ text }) => record(`email: ${text}`),
  }),
  refund: tool({
    description: 'Pays an order back.',
    inputSchema: z.object({ order: z.number(), cents: z.number() }),
    execute: ({ order, cents }) => record(`refund: ${cents} cents for order ${order}`),
  }),
};
