// Runs once in each new isolate, before any guest code. The bridge stays in closures that a guest cannot reach.

import { GuestEvent, type Bridge, type Enter, type GuestSettings } from '@hardwall/protocol/bridge';
import type { Encoded } from '@hardwall/protocol/codec/format';
import { builtins, parse } from '@hardwall/protocol/codec/intrinsics';
import { Guest } from './core/guest.js';
import { closeUnmetered, sealHiddenRealm } from './core/seal.js';
import { hideOurFrames } from './core/stack.js';

export default function boot(tell: Bridge['tell'], ask: Bridge['ask']): Enter {
  closeUnmetered();
  hideOurFrames(ask);
  const guest = new Guest({ tell, ask });

  function handle(event: GuestEvent, number: number, value: Encoded): void {
    switch (event) {
      case GuestEvent.Limber:
        return guest.limber();
      case GuestEvent.Configure:
        return guest.configure(parse(value.text) as GuestSettings);
      case GuestEvent.Global:
        return guest.setGlobal(number, value);
      case GuestEvent.Start:
        return guest.start(value.text);
      case GuestEvent.Invoke:
        return guest.invoke(number, value);
      case GuestEvent.Reply:
      case GuestEvent.Refusal:
        return guest.calls.settle(number, event === GuestEvent.Reply, value);
      case GuestEvent.Tick:
        return guest.timers.tick();
      case GuestEvent.Rejection:
        return guest.rejections.add(parse(value.text));
      case GuestEvent.Idle:
        return guest.idle();
      case GuestEvent.Judge:
        guest.judge();
    }
  }

  return (...slots) => {
    if (slots[0] === GuestEvent.Seal) throw sealHiddenRealm();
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
