// The entry point of the guest core, which is Hardwall's own code inside an isolate. It runs once in each new isolate,
// before any guest code. The bridge to the runner is kept in closures that guest code cannot reach.

import {
  GuestEvent,
  type Bridge,
  type EnterIsolate,
  type GuestSettings,
  type TurnClock,
} from '@hardwall/protocol/bridge';
import type { Encoded } from '@hardwall/protocol/codec/format';
import { builtins, parse } from '@hardwall/protocol/codec/intrinsics';
import { Guest } from './core/guest.js';
import { precompiled } from './core/precompiled.js';
import { removeUnmeteredFeatures, sealHiddenRealm } from './core/seal.js';
import { hideInternalFrames } from './core/stack.js';

/** Sets the isolate up, and returns the function through which the runner delivers events to it. */
export default function boot(notify: Bridge['notify'], query: Bridge['query']): EnterIsolate {
  removeUnmeteredFeatures();
  hideInternalFrames(query);
  const guest = new Guest({ notify, query });

  function handle(event: GuestEvent, number: number, value: Encoded): void {
    switch (event) {
      case GuestEvent.WarmUp:
        return guest.warmUp();
      case GuestEvent.Preload:
        return guest.parts.preload(value.text);
      case GuestEvent.Clock:
        return guest.beginTurn(parse(value.text) as TurnClock);
      case GuestEvent.Configure:
        return guest.configure(parse(value.text) as GuestSettings);
      case GuestEvent.SetGlobal:
        return guest.setGlobal(number, value);
      case GuestEvent.WriteFiles:
        return guest.writeFiles(value);
      case GuestEvent.Start:
        return guest.start(value.text);
      case GuestEvent.Invoke:
        return guest.invoke(number, value);
      case GuestEvent.Reply:
      case GuestEvent.ErrorReply:
        return guest.calls.settle(number, event === GuestEvent.Reply, value, guest.toBuffer);
      case GuestEvent.Tick:
        return guest.tick();
      case GuestEvent.Rejection:
        return guest.rejections.add(parse(value.text));
      case GuestEvent.Idle:
        return guest.idle();
      case GuestEvent.CheckRejections:
        guest.failOnUnhandledRejection();
    }
  }

  return (...slots) => {
    if (slots[0] === GuestEvent.SealHiddenRealm) throw sealHiddenRealm();
    if (slots[0] === GuestEvent.Precompiled) return void (precompiled[slots[1] as string] = slots[2]);
    for (let at = 0; at < slots.length; at += 4) {
      try {
        const buffer = slots[at + 3] as ArrayBuffer | undefined;
        const bytes = buffer && new builtins.Uint8Array(buffer);
        handle(slots[at] as GuestEvent, slots[at + 1] as number, { text: slots[at + 2] as string, bytes });
      } catch (error) {
        guest.fail(error);
      }
    }
  };
}
