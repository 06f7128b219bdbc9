// Makes a workspace's program, which is saved in /tmp, run as if it were in its working directory. Node is asked to run
// a file there that does not exist, and these hooks supply it. Its name is unique, so that alone identifies it.
'use strict';

const fs = require('fs');
const Module = require('module');
const { basename, resolve } = require('path');
const { pathToFileURL } = require('url');
const { compileFunction } = require('vm');
const { isMainThread } = require('worker_threads');

const saved = process.env.HARDWALL_SOURCE;
const isTypeScript = saved && saved.endsWith('.ts');
const isProgram = (path) => typeof path === 'string' && basename(path) === basename(saved);

/** Returns a function that removes the hooks. */
function supplyCommonJs(source) {
  const { _findPath: findPath } = Module;
  const { readFileSync, realpathSync } = fs;
  const remove = () => {
    Module._findPath = findPath;
    Object.assign(fs, { readFileSync, realpathSync });
  };
  Module._findPath = (path, ...rest) => (isProgram(path) ? resolve(path) : findPath(path, ...rest));
  fs.realpathSync = (path, ...rest) => (isProgram(path) ? path : realpathSync(path, ...rest));
  fs.realpathSync.native = realpathSync.native;
  fs.readFileSync = (path, ...rest) => {
    if (!isProgram(path)) return readFileSync(path, ...rest);
    remove();
    return source;
  };
  return remove;
}

function isCommonJs(source) {
  try {
    const code = isTypeScript ? Module.stripTypeScriptTypes(source, { mode: 'transform' }) : source;
    compileFunction(code, ['exports', 'require', 'module', '__filename', '__dirname']);
    return true;
  } catch {
    return false;
  }
}

/**
 * Node first tries the program as CommonJS, unless a package.json says otherwise. Hooks are removed once they have
 * served, so that they are in no stack trace.
 */
function supply(source) {
  const removeCommonJs = supplyCommonJs(source);
  const isImport = (url, { conditions }) => isProgram(url) && [...conditions].includes('import');
  const format = isTypeScript ? 'module-typescript' : 'module';
  if (Module.registerHooks) {
    const hooks = Module.registerHooks({
      resolve: (url, context, next) =>
        isImport(url, context) ? { url, format, shortCircuit: true } : next(url, context),
      load(url, context, next) {
        if (!isProgram(url)) return next(url, context);
        if (context.format !== format) {
          if (isCommonJs(source)) hooks.deregister();
          return next(url, context);
        }
        hooks.deregister();
        removeCommonJs();
        return { format, source, shortCircuit: true };
      },
    });
  } else if (Module.register && isMainThread) {
    // Before Node 22.15, hooks can only run in a thread of their own.
    const url = pathToFileURL(process.argv[1]).href;
    Module.register(pathToFileURL(`${__dirname}/source-hooks.mjs`), { data: { url, source } });
    process.nextTick(removeCommonJs);
  }
}

// A worker's script is not known yet, and may be the program.
if (saved && (!isMainThread || isProgram(process.argv[1]))) supply(fs.readFileSync(saved, 'utf8'));
