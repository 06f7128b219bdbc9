// The messages between the host and a Python interpreter. They are frames, like those of a runner, but the interpreter
// runs with the guest's code. Its side is images/command/runner/python.

import { z } from 'zod';
import type { CallFailure } from './call-failure.js';
import type { ToolManifest } from './manifest.js';
import { runError } from './messages.js';

/** The least that a display counts against `payloadBytes`, so that a flood of small ones is limited too. */
export const MIN_DISPLAY_BYTES = 1024;

export type InterpreterRequest =
  // The payload has the values of `globals`. `tools` is given only when it has changed.
  | {
      type: 'cell';
      number: number;
      code: string;
      payloadBytes: number;
      globals: string[];
      tools: ToolManifest | undefined;
    }
  | { type: 'reply'; call: number; failure?: CallFailure };

export const interpreterMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  // From now on, SIGINT interrupts the cell.
  z.object({ type: z.literal('started') }),
  z.object({ type: z.literal('call'), call: z.int().positive(), name: z.string() }),
  z.object({ type: z.literal('display') }),
  // The payload is the value of the last expression, if that is data.
  z.object({
    type: z.literal('result'),
    error: runError.omit({ limit: true }).optional(),
    valueTooLarge: z.boolean().optional(),
    displaysTruncated: z.boolean(),
  }),
]);

export type InterpreterMessage = z.infer<typeof interpreterMessage>;
