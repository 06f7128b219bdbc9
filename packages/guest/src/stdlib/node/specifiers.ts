/** Tests whether a specifier names a file, as opposed to a package or a built-in module. */
export function isPath(specifier: string): boolean {
  return /^(\.{1,2}(\/|$)|\/|file:)/.test(specifier);
}
