// Makes a workspace's program, which is saved in /tmp, run as if it were in its working directory. Node is asked to run
// a file there that does not exist, and these hooks supply it. Its name is unique, so that alone identifies it.
'use strict';

const fs = require('fs');
const Module = require('module');
const { basename, resolve } = require('path');
const { pathToFileURL } = require('url');
const { isMainThread } = require('worker_threads');

const saved = process.env.HARDWALL_SOURCE;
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

/** Node first tries the program as CommonJS, unless a package.json says otherwise. Hooks go once they have served. */
function supply(source) {
  const removeCommonJs = supplyCommonJs(source);
  const isImport = (url, { conditions }) => isProgram(url) && [...conditions].includes('import');
  const format = saved.endsWith('.ts') ? 'module-typescript' : 'module';
  if (Module.registerHooks) {
    const hooks = Module.registerHooks({
      resolve: function hook(url, context, next) {
        try {
          return isImport(url, context) ? { url, format, shortCircuit: true } : next(url, context);
        } catch (error) {
          // This removes our frame from the error of a failed `require`.
          Error.captureStackTrace(error, hook);
          throw error;
        }
      },
      load(url, context, next) {
        if (!isProgram(url)) return next(url, context);
        if (context.format !== format) {
          setImmediate(() => hooks.deregister()).unref();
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
