// Sets up the globals that @pkgjs/parseargs needs. This must be imported before it.

import { unfrozenReflect } from '../freeze/overrides.js';
import { provideGlobals } from '../scope.js';

provideGlobals({ global: globalThis, Reflect: unfrozenReflect() });
