// A bundle of its own, loaded only for TypeScript and for ES modules.

import { originalPositionFor, TraceMap, type EncodedSourceMap } from '@jridgewell/trace-mapping';
import { transform, type Options } from 'sucrase';
import type { Position } from './failure.js';

export interface Transpiled {
  /** It has the same lines as the input. */
  code: string;
  locate(position: Position): Position;
}

export function transpile(source: string, step: 'typescript' | 'imports'): Transpiled {
  const options: Options = { transforms: [step], disableESTransforms: true, preserveDynamicImport: true };
  let map: TraceMap | undefined;
  return {
    code: transform(source, options).code,
    locate({ line, column }) {
      // Only a failure needs the map.
      const mapped = { ...options, filePath: 'source', sourceMapOptions: { compiledFilename: 'output' } };
      map ??= new TraceMap(transform(source, mapped).sourceMap as EncodedSourceMap);
      const found = originalPositionFor(map, { line, column: column - 1 });
      return { line, column: found.line === line ? found.column + 1 : column };
    },
  };
}
