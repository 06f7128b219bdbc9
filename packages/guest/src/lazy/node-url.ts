import '../stdlib/node/url-scope.js';
import punycode from 'unenv/node/punycode';
import legacy from 'unenv/node/url';
import type { Library } from '../library.js';

const domainToASCII = (domain: string): string => URL.parse(`http://${domain}`)?.hostname ?? '';

const url = {
  ...legacy,
  domainToASCII,
  domainToUnicode: (domain: string): string => punycode.toUnicode(domainToASCII(domain)),
};

export default (() => ({ url, punycode })) satisfies Library<object>;
