import { implementation } from 'whatwg-url/lib/URLSearchParams-impl.js';

// whatwg-url serializes a URL's whole query again at each change to its searchParams, so 2,000 appends take seconds.
// This patch defers that work until the query is read.
implementation.prototype._updateSteps = function () {
  const record = this._url?._url;
  if (!record) return;
  const set = (value: string | null): string | null => {
    Object.defineProperty(record, 'query', { value, writable: true });
    return value;
  };
  Object.defineProperty(record, 'query', { get: () => set(this.toString() || null), set });
};
