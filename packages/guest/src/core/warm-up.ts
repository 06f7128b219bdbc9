import type { GuestSettings } from '@hardwall/protocol/bridge';
import { encode } from '@hardwall/protocol/codec/encode';
import { parse } from '@hardwall/protocol/codec/intrinsics';
import type { Modules } from './modules.js';
import { ProgramExecution } from './execution.js';

const SOURCE = '(function(a,b,c,hooks){return(async function(){return 1+a.length;hooks.end({})})})';
const SETTINGS =
  '{"file":"","globals":[],"tools":[],"fetch":false,"freezeIntrinsics":false,"node":false,"toJSON":false,"packages":[],"outputs":[],"lifetime":"run","payloadBytes":9,"logBytes":0}';

/**
 * Runs a trivial built-in program, which leaves no trace that a guest can see. After the isolate has been idle, much of
 * a short run's time goes to waking its thread and loading V8's compiler back into the CPU caches. This does both while
 * the runner is parsing the real program.
 */
export function warmUp(modules: Modules): void {
  const options = { maxBytes: 9, subject: '', stacks: true, toJSON: false, retain: undefined };
  void new ProgramExecution(modules).run(
    SOURCE,
    parse(SETTINGS) as GuestSettings,
    ({ value }) => encode(value, options),
    () => {},
  );
}
