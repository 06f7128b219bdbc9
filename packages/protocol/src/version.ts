// The build takes in this one field, and nothing else of the file.
import { version } from '../../../package.json';

export const VERSION: string = version;
