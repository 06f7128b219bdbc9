import { GuestEvent, type GuestSettings } from '@hardwall/protocol/bridge';
import type { Encoded } from '@hardwall/protocol/codec/format';
import type { RunMessage } from '@hardwall/protocol/messages';
import { eventWithValue, type IsolateEvent } from './isolate.js';

/** The events that begin a run: its settings, then its globals and files, and then its prepared program. */
export function startEvents(
  request: RunMessage,
  { file, script }: { file: string; script: string },
  values: Encoded[],
): IsolateEvent[] {
  const { globals, tools, fetch, freezeIntrinsics, node, toJSON, packages, outputs, lifetime } = request;
  const { payloadBytes, logBytes } = request.limits;
  const switches = { fetch, freezeIntrinsics, node, toJSON, lifetime };
  const settings: GuestSettings = { file, globals, tools, packages, outputs, ...switches, payloadBytes, logBytes };
  return [
    [GuestEvent.Configure, 0, JSON.stringify(settings)],
    ...values.map((value, index) =>
      eventWithValue(index < globals.length ? GuestEvent.SetGlobal : GuestEvent.WriteFiles, index, value),
    ),
    [GuestEvent.Start, 0, script],
  ];
}
