import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { checkout } from '../support/processes.js';
import { pages, readPage, withoutCode } from './pages.js';

/** The anchors that GitHub gives a page's headings. A repeated heading gets `-1`, `-2` and so on. */
function anchorsOf(page: string): string[] {
  const slugs = [...withoutCode(readPage(page)).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

function brokenLinks(page: string, text: string): string[] {
  return [...withoutCode(text).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return existsSync(join(checkout, target)) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : [link];
  });
}

test.for(pages)('every link leads to a file and a heading that exist: %s', (page) => {
  expect(brokenLinks(page, readPage(page))).toEqual([]);
});

test('a missing file or heading would be noticed', () => {
  const text = '[a](docs/gone.md) [b](docs/tools.md#gone) [c](#gone) [d](docs/tools.md#approval)';
  expect(brokenLinks('README.md', text)).toEqual(['](docs/gone.md)', '](docs/tools.md#gone)', '](#gone)']);
});

test('the README leads to every page', () => {
  const readme = readPage('README.md');
  expect(pages.filter((page) => page !== 'README.md' && !readme.includes(`](${page})`))).toEqual([]);
});
