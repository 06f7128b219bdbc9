import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROMISES } from '../../packages/verify/src/promises.js';
import { checkout } from '../support/processes.js';

const read = (path) => (existsSync(join(checkout, path)) ? readFileSync(join(checkout, path), 'utf8') : '');
const page = read('SECURITY.md');

/** A test is cited as ["its title"](its file), less any `: %s` at the title's end. */
function dangling(text) {
  return [...text.matchAll(/\[([^\]]+)\]\((?!https?:|#)([^)#]+)[^)]*\)/g)].flatMap(([link, label, path]) => {
    const title = /^"(.*)"$/.exec(label)?.[1];
    const opening = title && new RegExp(`\\(\\s*(['"\`])${RegExp.escape(title)}(: %\\w)?\\1,`);
    return (opening ? opening.test(read(path)) : existsSync(join(checkout, path))) ? [] : [link];
  });
}

test('every test and file that SECURITY.md names exists', () => {
  expect(dangling(page)).toEqual([]);
});

test('a renamed test or a moved file would be noticed', () => {
  const links = [
    '["no such test"](test/run/limits.test.ts)',
    '["a spin"](test/gone.test.ts)',
    '[a page](docs/gone.md)',
  ];
  expect(dangling(links.join(' '))).toEqual(links);
});

test('the page and `hardwall verify` have the same promises', () => {
  const cited = new Set([...page.matchAll(/\| verify `(\w+)`/g)].map(([, name]) => name));
  expect(cited).toEqual(new Set(Object.keys(PROMISES)));
});

test('every row of every table of promises or risks has its evidence', () => {
  const tables = page.match(/^\| (Promise|Risk) .*\n(\|.*\n)+/gm);
  const rows = tables.flatMap((table) => table.trim().split('\n').slice(2));
  expect(rows.filter((row) => !/verify `|\.test\.ts\)/.test(row))).toEqual([]);
});
