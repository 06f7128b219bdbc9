import { statSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { describe, expect, test } from 'vitest';
import { StoredSnapshots } from '../../packages/sdk/src/workspace/snapshots.js';
import { bytesOf, keyOf, opened } from '../durable/store-setup.js';
import { STORE_KINDS, useStores } from '../support/stores.js';

const newStore = useStores();
const key = keyOf('one');
const settings = { image: 'busybox', limits: { pids: 9, toolCalls: 5 } };

describe.for(STORE_KINDS)('%s', (kind) => {
  async function open(context) {
    const { option, pool } = await newStore(kind, context);
    /** Runs a statement behind the store's back, with the embedded store's names for the tables. */
    async function sql(text) {
      if (pool) {
        const named = text.replace(/(UPDATE|FROM) (\w+)/, '$1 hardwall_$2').replace('_chunks', '_snapshot_chunks');
        return (await pool.query(named)).rows;
      }
      const database = new DatabaseSync(join(option, 'snapshots.sqlite'));
      const rows = database.prepare(text).all();
      database.close();
      return rows;
    }
    return { store: opened(option).snapshots, sql, option };
  }

  test("a snapshot is absent until it is finished, is then fixed, and is only its owner's", async (context) => {
    const { store, sql } = await open(context);
    expect([await store.list('alice'), await store.usage('alice')]).toEqual([[], { count: 0, bytes: 0 }]);
    await store.begin(key, 'described');
    for (const text of ['first', 'second']) expect(await store.append(key, bytesOf(text))).toBe(true);
    expect([await store.get(key), await store.read(key, 1), await store.list('alice')]).toEqual([
      undefined,
      undefined,
      [],
    ]);
    expect(await store.usage('alice')).toEqual({ count: 1, bytes: 11 });

    const row = await store.finish(key);
    expect(row).toEqual({ id: 'one', description: 'described', bytes: 11, chunks: 2, createdAt: expect.any(Date) });
    expect(await store.append(key, bytesOf('late'))).toBe(false);
    expect([await store.get(key), await store.list('alice')]).toEqual([row, [row]]);
    expect(Buffer.from(await store.read(key, 2)).toString()).toBe('second');

    const other = keyOf('one', 'bob');
    expect([await store.get(other), await store.read(other, 1), await store.delete(other)]).toEqual([
      undefined,
      undefined,
      false,
    ]);
    expect([await store.list('bob'), await store.usage('bob')]).toEqual([[], { count: 0, bytes: 0 }]);
    expect([await store.delete(key), await store.delete(key)]).toEqual([true, false]);
    expect(await sql('SELECT seq FROM chunks')).toEqual([]);
  });

  test('one whose writer has gone silent cannot be finished, and is removed', async (context) => {
    const { store, sql } = await open(context);
    await store.begin(key, '');
    await store.append(key, bytesOf('first'));
    await sql('UPDATE snapshots SET expires_at = created_at');
    expect([await store.append(key, bytesOf('more')), await store.finish(key)]).toEqual([false, undefined]);
    expect(await store.usage('alice')).toEqual({ count: 0, bytes: 0 });
    await store.begin(keyOf('next'), '');
    expect(await sql('SELECT seq FROM chunks')).toEqual([]);
  });

  test('pieces of any size come back as they went in, newest first, and a failure leaves nothing', async (context) => {
    const { store, sql, option } = await open(context);
    const snapshots = new StoredSnapshots(store, 'alice');
    const pieces = [1, 5_000_000, 0, 3_388_607].map((size, at) => Buffer.alloc(size, `piece ${at}`));
    const first = await snapshots.save(settings, pieces);
    const second = await snapshots.save(settings, [bytesOf('x')]);
    expect(first).toMatchObject({ bytes: 8_388_608, image: 'busybox' });
    expect(first.limits).toEqual({ pids: 9 });
    expect(await snapshots.list()).toEqual([second, first]);
    expect(Buffer.concat(await Array.fromAsync(snapshots.read(first.id))).equals(Buffer.concat(pieces))).toBe(true);

    async function* failing() {
      yield pieces[1];
      throw new Error('lost');
    }
    await expect(snapshots.save(settings, failing())).rejects.toThrow('lost');
    await snapshots.delete(first.id);
    expect(await sql('SELECT seq FROM chunks')).toHaveLength(1);
    if (kind === 'embedded') expect(statSync(join(option, 'snapshots.sqlite')).size).toBeLessThan(1_000_000);
  });

  test.for([
    ['DELETE FROM chunks', 'missing or has changed'],
    ['UPDATE chunks SET checksum = 1', 'missing or has changed'],
    ["UPDATE snapshots SET description = '{'", 'cannot be read'],
    [`UPDATE snapshots SET description = '{"format":2}'`, 'Upgrade Hardwall'],
  ])('after "%s" it cannot be read, and can be listed and deleted', async ([damage, message], context) => {
    const { store, sql } = await open(context);
    const snapshots = new StoredSnapshots(store, 'alice');
    const { id } = await snapshots.save(settings, [bytesOf('x')]);
    await sql(damage);
    const error = { code: 'STORE_DAMAGED', message: expect.stringContaining(message) };
    await expect(Array.fromAsync(snapshots.read(id))).rejects.toMatchObject(error);
    const intact = await snapshots.save(settings, [bytesOf('y')]);
    const image = damage.includes('description') ? '' : 'busybox';
    expect(await snapshots.list()).toMatchObject([intact, { id, bytes: 1, image }]);
    expect(await snapshots.delete(id)).toBe(true);
  });
});
