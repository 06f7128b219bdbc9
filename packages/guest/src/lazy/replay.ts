// In a durable run, this replaces each built-in whose answer could differ when the program is run again.

import type { Library, RecordedClock } from '../library.js';
import { recordedClock } from '../stdlib/replay/clock.js';
import {
  keepWeakTargets,
  replaceDate,
  replaceIntlNow,
  replaceTemporalNow,
  seedRandom,
} from '../stdlib/replay/built-ins.js';

export default ((host) => ({
  install(realm: object, report: (read: number, time: number) => void): RecordedClock {
    const clock = recordedClock(report);
    // The other parts of the library are loaded later, and take these from the host.
    Object.assign(host.intrinsics, { Date: replaceDate(realm, clock.now), WeakRef: keepWeakTargets(realm) });
    replaceIntlNow(clock.now);
    replaceTemporalNow(realm, clock.now);
    seedRandom(host.randomBytes(16));
    return clock;
  },
})) satisfies Library<object>;
