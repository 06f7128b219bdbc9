// Sets up the globals that web-streams-polyfill needs. This must be imported before it.

import { host, provideGlobals } from './scope.js';

provideGlobals({ ...host.load<object>('events'), ...host.load<object>('exception') });
