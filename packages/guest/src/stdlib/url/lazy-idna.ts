// The build gives this to whatwg-url in place of tr46.

import type idna from '../../lazy/idna.js';
import { host } from '../scope.js';

export function toASCII(domain: string, options: object): string | null {
  return host.load<ReturnType<typeof idna>>('idna').toASCII(domain, options);
}
