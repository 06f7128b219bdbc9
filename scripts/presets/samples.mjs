import { readFileSync } from 'node:fs';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

export const STDIN = 'world\n';
export const STDOUT = 'hello world\n';

/** Each preset with a program that turns STDIN into STDOUT, most of them by way of a thread, a file and a child. */
export const samples = Object.entries(JSON.parse(read('../../packages/protocol/src/command-presets.json'))).map(
  ([language, preset]) => ({ language, preset, code: read(`samples/main${preset.extensions[0]}`) }),
);
