// These packages ship no types. The parts of them that are used here have the shape of the standard classes.

declare module 'whatwg-url' {
  export const URL: typeof globalThis.URL;
  export const URLSearchParams: typeof globalThis.URLSearchParams;
}

declare module 'tr46' {
  export function toASCII(domain: string, options: object): string | null;
}

declare module 'whatwg-url/lib/URLSearchParams-impl.js' {
  interface SearchParams {
    _url: { _url: { query: string | null } } | null;
    _updateSteps(this: SearchParams): void;
    toString(): string;
  }
  export const implementation: { prototype: SearchParams };
}
