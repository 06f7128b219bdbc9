import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The installed package's folder. The bundle that holds this file is directly inside dist/. */
export const packageRoot: string = dirname(dirname(fileURLToPath(import.meta.url)));
