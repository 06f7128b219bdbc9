import type blob from '../../lazy/blob.js';
import { host } from '../scope.js';

/** Loads Blob and File. They are not among the parts of `loadPart`, because they use it themselves. */
export const loadBlobs = (): ReturnType<typeof blob> => host.load('blob');
