import type { Library } from '../library.js';
import { defineLazily } from '../stdlib/node/builtin.js';
import { loadPart } from '../stdlib/parts.js';

const FROM_GLOBALS = ['TextEncoderStream', 'TextDecoderStream', 'CompressionStream', 'DecompressionStream'];

const classes = Object.entries(loadPart('streams')).filter(([name]) => /^[A-Z]/.test(name));
const web = defineLazily(
  Object.fromEntries(classes),
  Object.fromEntries(FROM_GLOBALS.map((name) => [name, () => Reflect.get(globalThis, name)])),
);

export default (() => ({ web })) satisfies Library<object>;
