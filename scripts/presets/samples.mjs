import { readFileSync } from 'node:fs';

/** @typedef {{ extensions: string[], scratchFileName?: string, compile?: string[], run: string[], unbuffered?: string[] }} Preset */

/** @param {string} path */
const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

/** @type {Record<string, Preset>} */
const presets = JSON.parse(read('../../packages/protocol/src/command-presets.json'));

export const STDIN = 'world\n';
export const STDOUT = 'hello world\n';

/**
 * Each preset with a sample program that turns STDIN into STDOUT. Most samples also use a thread, a file and a child
 * process.
 */
export const samples = Object.entries(presets).map(([language, preset]) => ({
  language,
  preset,
  code: read(`samples/main${preset.extensions[0]}`),
}));
