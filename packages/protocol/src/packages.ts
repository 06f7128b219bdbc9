// How a guest gets the files of npm packages. They are sent on demand, from bundles that the caller's process holds.

export interface PackageInfo {
  name: string;
  /** A hash of the bundle that has the package. */
  bundleId: string;
}

/**
 * CommonJS source by key. A key is an entry of a bundle's index, such as `import:lodash/get`, or a chunk's file name.
 * The answer to a request has the requested key, if that exists, and the chunks that loading it will need.
 */
export type PackageFiles = Record<string, string>;

export const MAX_PACKAGE_KEY = 1024;
