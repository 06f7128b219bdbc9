// This file is a separate bundle, which is loaded only for TypeScript and for ES modules.

import { originalPositionFor, TraceMap, type EncodedSourceMap } from '@jridgewell/trace-mapping';
import { transform, type Options, type TransformResult } from 'sucrase';
import * as nameManagerModule from 'sucrase/dist/NameManager.js';
import type { Position } from './source-error.js';

// sucrase picks a name for each class field and import by trying `name2`, `name3` and so on from the start, which takes
// quadratic time. This goes on from the last number instead. The class is the `default` of a CommonJS module.
const NameManager = (nameManagerModule.default as unknown as typeof nameManagerModule).default;
const lastSuffixes = new WeakMap<object, Map<string, number>>();
NameManager.prototype.findFreeName = function (name: string): string {
  if (!this.usedNames.has(name)) return name;
  const suffixes = lastSuffixes.get(this) ?? new Map<string, number>();
  let suffix = suffixes.get(name) ?? 2;
  while (this.usedNames.has(name + suffix)) suffix++;
  lastSuffixes.set(this, suffixes.set(name, suffix));
  return name + suffix;
};

const MAX_KEPT_CHARACTERS = 10_000;

export interface Transpiled {
  /** The output, in which every line keeps the number that it had in the input. */
  code: string;
  locate(position: Position): Position;
}

/** sucrase keeps the tokens of its last input, which take far more memory than the text, until it is given another. */
function transformAndForget(source: string, options: Options): TransformResult {
  try {
    return transform(source, options);
  } finally {
    if (source.length > MAX_KEPT_CHARACTERS) transform('', { transforms: [] });
  }
}

export function transpile(source: string, step: 'typescript' | 'imports'): Transpiled {
  const options: Options = { transforms: [step], disableESTransforms: true, preserveDynamicImport: true };
  let map: TraceMap | undefined;
  return {
    code: transformAndForget(source, options).code,
    locate({ line, column }) {
      // The source map is built on first use, because only a failure needs it.
      const mapped = { ...options, filePath: 'source', sourceMapOptions: { compiledFilename: 'output' } };
      map ??= new TraceMap(transformAndForget(source, mapped).sourceMap as EncodedSourceMap);
      const found = originalPositionFor(map, { line, column: column - 1 });
      return { line, column: found.line === line ? found.column + 1 : column };
    },
  };
}
