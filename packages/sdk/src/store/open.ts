import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { SqliteStore } from './sqlite/store.js';
import type { Store } from './types.js';

export type OpenStore = Store & { close(): Promise<void> };

function defaultFolder(): string {
  const { HARDWALL_STORE, XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  if (HARDWALL_STORE) return HARDWALL_STORE;
  if (XDG_STATE_HOME && isAbsolute(XDG_STATE_HOME)) return join(XDG_STATE_HOME, 'hardwall');
  if (process.platform === 'win32') return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'hardwall');
  return join(homedir(), process.platform === 'darwin' ? 'Library/Application Support' : '.local/state', 'hardwall');
}

function fixFolder(folder: string | undefined): string | Error {
  try {
    return resolve(folder ?? defaultFolder());
  } catch (error) {
    // A user may have no home folder, which must not stop a sandbox that never uses its store.
    return error as Error;
  }
}

/** Gives the store that an option names. It touches no file until it is used, and never closes the user's own. */
export function openStore(option: string | Store | undefined): OpenStore {
  if (typeof option !== 'object') return new SqliteStore(fixFolder(option));
  return {
    createRun: (key, first) => option.createRun(key, first),
    holdRun: (key, hold) => option.holdRun(key, hold),
    updateRun: (key, update) => option.updateRun(key, update),
    readRun: (key) => option.readRun(key),
    listRuns: (owner) => option.listRuns(owner),
    deleteRun: (key) => option.deleteRun(key),
    snapshots: option.snapshots,
    close: async () => {},
  };
}
