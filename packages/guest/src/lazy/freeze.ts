import { GLOBALS } from '../globals.js';
import type { Library } from '../library.js';
import { harden } from '../stdlib/freeze/harden.js';
import { hiddenIntrinsics } from '../stdlib/freeze/hidden.js';

export default ((host) => ({
  freezeIntrinsics(): void {
    const realGlobal = host.intrinsics.globalThis as Record<string, unknown>;
    const pin = (name: string, descriptor: PropertyDescriptor): boolean =>
      Reflect.defineProperty(realGlobal, name, { ...descriptor, configurable: false });

    // The global object itself is not frozen, because programs add to it.
    const roots = [Object.getPrototypeOf(realGlobal), ...hiddenIntrinsics()];
    for (const name of Object.keys(host.intrinsics)) {
      if (!Object.hasOwn(realGlobal, name)) continue;
      pin(name, { writable: false });
      if (name !== 'globalThis') roots.push(realGlobal[name]);
    }
    for (const [name, part] of Object.entries(GLOBALS)) {
      if (part === 'core') {
        pin(name, { writable: false });
        roots.push(realGlobal[name]);
      } else {
        pin(name, { get: () => host.load<Record<string, unknown>>(part)[name], set: undefined });
      }
    }
    // No global leads to the class of timer handles, so a timer is created in order to reach it.
    const { setTimeout, clearTimeout } = realGlobal as typeof globalThis;
    const timer = setTimeout(() => {}, 2 ** 31 - 1);
    clearTimeout(timer);
    harden([...roots, Object.getPrototypeOf(timer)]);
    host.eachLoaded((exports) => harden([exports]));
  },
})) satisfies Library<object>;
