// This file is a separate bundle, which is loaded only for TypeScript and for ES modules.

import { originalPositionFor, TraceMap, type EncodedSourceMap } from '@jridgewell/trace-mapping';
import { transform, type Options } from 'sucrase';
import type { Position } from './source-error.js';

export interface Transpiled {
  /** The output, in which every line keeps the number that it had in the input. */
  code: string;
  locate(position: Position): Position;
}

export function transpile(source: string, step: 'typescript' | 'imports'): Transpiled {
  const options: Options = { transforms: [step], disableESTransforms: true, preserveDynamicImport: true };
  let map: TraceMap | undefined;
  return {
    code: transform(source, options).code,
    locate({ line, column }) {
      // The source map is built on first use, because only a failure needs it.
      const mapped = { ...options, filePath: 'source', sourceMapOptions: { compiledFilename: 'output' } };
      map ??= new TraceMap(transform(source, mapped).sourceMap as EncodedSourceMap);
      const found = originalPositionFor(map, { line, column: column - 1 });
      return { line, column: found.line === line ? found.column + 1 : column };
    },
  };
}
