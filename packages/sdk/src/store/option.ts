import { z } from 'zod';
import type { RunStore, Store } from './types.js';

const METHODS: (keyof RunStore)[] = ['createRun', 'holdRun', 'updateRun', 'readRun', 'listRuns', 'deleteRun'];

export const storeOption = z.custom<string | Store>(
  (value) =>
    typeof value === 'string'
      ? value !== '' && !value.includes('\0') && !/^[a-z][a-z\d+]+:\/\//i.test(value)
      : METHODS.every((name) => typeof (value as Partial<Store> | null)?.[name] === 'function'),
  "expected a folder's path, or postgresStore(pool) from 'hardwall/postgres'",
);
