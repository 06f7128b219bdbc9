import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { API_PAGE, apiPage } from '../../scripts/docs/api-page.mjs';

test('the API reference matches the published types', async () => {
  expect(readFileSync(API_PAGE, 'utf8'), 'docs/api.md is stale: run `npm run docs:api`').toBe(await apiPage());
});
