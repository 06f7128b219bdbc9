// What a runner records of a durable run, so that the program can be run again with exactly the same course.
//
// An isolate is entered one turn at a time, and is deterministic between entries. So its course follows from the seed,
// from what each turn delivered, and from the clock. These steps are stored, so their form is part of the journal's.

import { z } from 'zod';
import { EVENTS_PER_TURN } from './limits.js';

const count = z.int().nonnegative();
const MAX_CRYPTO_TEXT = 65_536;

export const step = z.union([
  // The time; how much of the time so far the run was paused; how many calls it had sent; and its events, each of
  // which is the id of a call that got its reply, 0 for a timer, or -1 for the notice that nothing is running.
  z.tuple([z.literal('turn'), z.int(), z.int(), count, z.array(z.int().min(-1)).max(EVENTS_PER_TURN)]),
  // From this read of the clock in the current turn on, it showed this time.
  z.tuple([z.literal('clock'), count, z.int()]),
  // What a call to `crypto.subtle` gave, if it was random.
  z.tuple([z.literal('crypto'), count, z.string().max(MAX_CRYPTO_TEXT)]),
  // The recorded turns are over: how many calls they sent, and whether the program has ended. This one is not stored.
  z.tuple([z.literal('live'), count, z.boolean()]),
]);
export type Step = z.infer<typeof step>;

export const replay = z.strictObject({ seed: z.string().regex(/^[0-9a-f]{64}$/), steps: z.array(step) });
export type Replay = z.infer<typeof replay>;
