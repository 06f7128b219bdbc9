import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { checkout } from '../support/processes.js';

test(
  'with 200 clients and one of two daemons killed halfway, no answer is lost or crossed',
  { timeout: 180_000 },
  async () => {
    const { stdout } = await promisify(execFile)(process.execPath, ['scripts/daemon/load.mjs', '200', '4'], {
      cwd: checkout,
    });
    const tally = JSON.parse(stdout);
    expect(tally).toMatchObject({ calls: 800, lost: 0, crossed: 0, unrecorded: 0 });
    expect(tally.rejected).toBeGreaterThan(0);
    expect(tally.answered + tally.rejected).toBe(800);
  },
);
