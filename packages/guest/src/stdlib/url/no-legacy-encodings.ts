// The build gives this to whatwg-url in place of the legacy encodings, since the URL class uses only UTF-8.

export const TABLES = undefined;
