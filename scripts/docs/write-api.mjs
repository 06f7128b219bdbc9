// `npm run docs:api` builds the package, then runs this to rewrite docs/api.md.

import { writeFileSync } from 'node:fs';
import { API_PAGE, apiPage } from './api-page.mjs';

writeFileSync(API_PAGE, await apiPage());
