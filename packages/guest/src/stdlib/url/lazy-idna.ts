// The build substitutes this file for tr46 in whatwg-url, so that tr46's tables are loaded only when needed.

import type idna from '../../lazy/idna.js';
import { host } from '../scope.js';

export function toASCII(domain: string, options: object): string | null {
  return host.load<ReturnType<typeof idna>>('idna').toASCII(domain, options);
}
