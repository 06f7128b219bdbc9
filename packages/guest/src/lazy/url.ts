import '../stdlib/url/parser-scope.js';
import { URL, URLSearchParams } from 'whatwg-url';
import '../stdlib/url/lazy-query.js';
import type { Library } from '../library.js';
import { tagClass, defineHidden, INSPECT, type Inspect, type InspectOptions } from '../stdlib/classes.js';

tagClass(URL, 'URL', [
  'href',
  'origin',
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'searchParams',
  'hash',
]);

defineHidden(
  URLSearchParams.prototype,
  INSPECT,
  function (this: InstanceType<typeof URLSearchParams>, _: unknown, options: InspectOptions, inspect: Inspect) {
    const pairs = [...this].map(([name, value]) => `${inspect(name, options)} => ${inspect(value, options)}`);
    if (pairs.length === 0) return 'URLSearchParams {}';
    const line = pairs.join(', ');
    return line.length > 80 ? `URLSearchParams {\n  ${pairs.join(',\n  ')} }` : `URLSearchParams { ${line} }`;
  },
);

// This instance is exported so that `freezeIntrinsics` can reach the package's internal classes through it.
const sampleIterator: unknown = new URL('a:').searchParams.keys();

export default (() => ({ URL, URLSearchParams, sampleIterator })) satisfies Library<object>;
