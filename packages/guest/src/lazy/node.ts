import { NODE_MODULES, nodeModuleName } from '@hardwall/protocol/node-modules';
import type { NodeLoader } from '../core/node.js';
import type { Library } from '../library.js';
import { isPath } from '../stdlib/node/specifiers.js';
import { host } from '../stdlib/scope.js';

type Exports = Record<string, unknown>;

const builtins = new WeakSet<object>();

/** Returns one of Node's modules, whatever the caller's `modules` hold. */
function builtin(specifier: string): object | undefined {
  const name = nodeModuleName(specifier);
  if (name === undefined) return undefined;
  const [part, key] = NODE_MODULES[name] ?? ['node-unavailable', name];
  const exports = host.load<Record<string, object>>(part)[key]!;
  builtins.add(exports);
  return exports;
}

const loader: NodeLoader = {
  find(specifier) {
    const exports = builtin(specifier);
    if (exports) return { exports };
    return isPath(specifier)
      ? host.load<{ loadFile: NodeLoader['find'] }>('node-module').loadFile(specifier)
      : undefined;
  },
  resolve: (specifier) => host.load<{ resolve: NodeLoader['resolve'] }>('node-module').resolve(specifier),
  namespaceOf(exports) {
    if (!builtins.has(exports as object)) return undefined;
    const namespace = { __proto__: null, default: exports };
    for (const name of Object.keys(exports as object))
      Object.defineProperty(namespace, name, { get: () => (exports as Exports)[name], enumerable: true });
    return namespace;
  },
};

/** The index of Node's modules. */
export default (() => ({ ...loader, builtin })) satisfies Library<object>;
