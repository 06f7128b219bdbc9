/**
 * One or more npm packages, bundled for a guest by `bundlePackages`. It is plain JSON, so it can be made at build time
 * and saved. Its other fields are not a public interface.
 */
export interface PackageBundle {
  format: number;
  /** The version of each package in it, by name. */
  packages: Record<string, string>;
}
