/**
 * Returns a caught value as an Error, so that its message and stack can be read.
 * @param {unknown} thrown
 */
export const asError = (thrown) => (thrown instanceof Error ? thrown : new Error(String(thrown)));
