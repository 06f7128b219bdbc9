import { z } from 'zod';
import type { PackageBundle } from './types.js';

export const BUNDLE_FORMAT = 1;

/** The chunk that a specifier leads to, and whether the file behind it was an ES module. */
type Target = [chunk: string, esModule: boolean];

export interface BundleContents extends PackageBundle {
  /** The index: all that a guest can name, as `import:lodash/get` or `require:lodash/get`. */
  entries: Record<string, Target>;
  /** CommonJS code by file name, with the names of the chunks that each one loads at once. */
  chunks: Record<string, { code: string; imports: string[] }>;
}

export const bundleContents: z.ZodType<BundleContents> = z.object({
  format: z.literal(BUNDLE_FORMAT),
  packages: z.record(z.string(), z.string()),
  entries: z.record(z.string(), z.tuple([z.string(), z.boolean()])),
  chunks: z.record(z.string(), z.object({ code: z.string(), imports: z.array(z.string()) })),
});
