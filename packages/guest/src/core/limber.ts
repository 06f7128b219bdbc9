import type { GuestSettings } from '@hardwall/protocol/bridge';
import { encode } from '@hardwall/protocol/codec/encode';
import { parse } from '@hardwall/protocol/codec/intrinsics';
import type { Modules } from './modules.js';
import { Program } from './program.js';

const SOURCE = '(function(a,b,c,hooks){return(async function(){return 1+a.length;hooks.end({})})})';
const SETTINGS =
  '{"file":"","globals":[],"tools":[],"fetch":false,"freezeIntrinsics":false,"lifetime":"run","payloadBytes":9,"logBytes":0}';

/**
 * Runs a line of our own, which leaves nothing that a guest can see. After a rest, much of a short run is spent on
 * waking this thread and on fetching V8's compiler from memory. This does both while the runner parses the real program.
 */
export function limber(modules: Modules): void {
  const options = { maxBytes: 9, subject: '', stacks: true, retain: undefined };
  void new Program(modules).run(
    SOURCE,
    parse(SETTINGS) as GuestSettings,
    ({ value }) => encode(value, options),
    () => {},
  );
}
