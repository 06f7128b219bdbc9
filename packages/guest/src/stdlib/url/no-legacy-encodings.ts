// The build substitutes this file for the legacy encodings in whatwg-url, since the URL class uses only UTF-8.

export const TABLES = undefined;
