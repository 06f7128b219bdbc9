import { NODE_MODULES, NODE_PROGRAM_PATH, nodeModuleName } from '@hardwall/protocol/node-modules';
import type { Library } from '../library.js';
import { builtin } from '../stdlib/node/builtin.js';
import { isPath } from '../stdlib/node/specifiers.js';
import { host } from '../stdlib/scope.js';

const toPath = (place: string | URL): string =>
  `${place}`.startsWith('file:') ? builtin('url').fileURLToPath(place) : `${place}`;
const isBuiltin = (specifier: string): boolean => nodeModuleName(specifier) !== undefined;

/** The files in memory that have been loaded as modules, by their paths. */
const loaded = new Map<string, { exports: unknown }>();

function findFile(specifier: string, from: string): string | undefined {
  if (!isPath(specifier)) return undefined;
  const path = builtin('path');
  const base = path.resolve(path.dirname(from), toPath(specifier));
  const fs = builtin('fs');
  return ['', '.js', '.json', '/index.js']
    .map((ending) => base + ending)
    .find((file) => fs.existsSync(file) && fs.statSync(file).isFile());
}

function evaluateFile(file: string, module: { exports: unknown }): void {
  const text = builtin('fs')
    .readFileSync(file, 'utf8')
    .replace(/^\uFEFF/, '');
  if (file.endsWith('.json')) return void (module.exports = JSON.parse(text));
  const scope = ['exports', 'require', 'module', '__filename', '__dirname'];
  let body;
  try {
    body = new Function(...scope, text.replace(/^#!/, '//'));
  } catch (error) {
    const advice = 'A file can be JSON or CommonJS; an ES module must come from the modules option.';
    throw new SyntaxError(`${file} does not parse: ${(error as Error).message}. ${advice}`);
  }
  body.call(module.exports, module.exports, createRequire(file), module, file, builtin('path').dirname(file));
}

/** Loads a JSON or CommonJS file from the file system in memory, if the specifier names one. */
function loadFile(specifier: string, from = NODE_PROGRAM_PATH): { exports: unknown } | undefined {
  const file = findFile(specifier, from);
  if (file === undefined || loaded.has(file)) return loaded.get(file!);
  const module = { exports: {} };
  loaded.set(file, module);
  try {
    evaluateFile(file, module);
  } catch (error) {
    loaded.delete(file);
    throw error;
  }
  return module;
}

/** Finds what `require` would load. Only a file has a path, so any other module keeps its specifier. */
function resolve(specifier: string, from = NODE_PROGRAM_PATH): string {
  const file = findFile(specifier, from);
  if (file === undefined && !isBuiltin(specifier)) host.require(specifier);
  return file ?? specifier;
}

function createRequire(place: string | URL): (specifier: string) => unknown {
  const from = toPath(place).replace(/\/$/, '/index.js');
  const require = (specifier: string): unknown =>
    host.require((from !== NODE_PROGRAM_PATH && findFile(specifier, from)) || specifier);
  return Object.assign(require, { resolve: (specifier: string) => resolve(specifier, from), cache: {} });
}

const module = { createRequire, isBuiltin, builtinModules: Object.keys(NODE_MODULES) };

export default (() => ({ module, loadFile, resolve })) satisfies Library<object>;
