import { z } from 'zod';
import { isPlainObject } from '../tools/plain-object.js';

const MAX_PACKAGES = 256;
/** npm's rule for a name. It leaves no way to write a path. */
const NAME = /^(@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*$/;
const NOT_A_NAME = "expected a package's name, such as lodash, with no version or subpath";

export const packageName = z.string().max(214).regex(NAME, NOT_A_NAME);

/** A bundle's contents are checked when it is first used, so that this does not copy megabytes for each run. */
export const packagesOption = z
  .array(
    z.custom((entry) => isPlainObject(entry) || packageName.safeParse(entry).success, `${NOT_A_NAME}, or a bundle`),
  )
  .max(MAX_PACKAGES);
