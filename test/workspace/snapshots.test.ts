import { cpSync, existsSync, linkSync, lstatSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSandbox } from 'hardwall';
import { expect } from 'vitest';
import { startDaemon } from '../support/daemon.js';
import { containerTest as test } from '../support/engine.js';
import { scratchFolder } from '../support/scratch.js';
import { DESCRIBE, EVERY_KIND } from './every-kind.js';
import { hereAndThroughDaemon, python, sh, textOf } from './support.js';

hereAndThroughDaemon((suite) => {
  test('a snapshot and a fork have every kind of file as it was, and go their own ways', async () => {
    const { sandbox, image } = suite;
    await using first = await sandbox.workspace({ env: { WORD: 'set' }, limits: { diskMb: 40, pids: 50 } });
    await python(first, EVERY_KIND);
    await sh(first, 'head -c 9000000 /dev/urandom > large; mkfifo fifo; echo lost > /tmp/scratch');
    const before = await python(first, DESCRIBE);
    const [snapshot, fork] = await Promise.all([first.snapshot(), first.fork()]);
    expect(snapshot).toMatchObject({ image, limits: { diskMb: 40, pids: 50 }, createdAt: expect.any(Date) });
    expect(snapshot.bytes).toBeGreaterThan(9_000_000);
    await using restored = await sandbox.workspace({ from: snapshot.id });
    for (const each of [first, fork, restored]) expect(await python(each, DESCRIBE)).toBe(before);

    const rest = 'echo "$WORD" $(ls /tmp/scratch fifo 2>/dev/null) $(df -m --output=size . | tail -1)';
    expect(await sh(fork, `echo fork > plain; ${rest}`)).toBe('set 40\n');
    expect(await sh(restored, rest)).toBe(' 40\n');
    expect(await sh(first, 'cat plain')).toBe('plain');
    await fork.close();

    await expect(sandbox.workspace({ from: snapshot.id, limits: { diskMb: 2 } })).rejects.toThrow('limits.diskMb');
    expect(await sandbox.snapshots.list()).toEqual([snapshot]);
    expect(await sandbox.snapshots.delete(snapshot.id)).toBe(true);
    for (const id of [snapshot.id, '', '\0']) {
      expect(await sandbox.snapshots.delete(id)).toBe(false);
      await expect(sandbox.workspace({ from: id })).rejects.toMatchObject({ code: 'SNAPSHOT_NOT_FOUND' });
    }
  });

  test('copyOut writes only inside its folder, never through a link, and drops setuid bits and outward links', async () => {
    await using workspace = await suite.sandbox.workspace({ limits: { transferBytes: 1_000_000 } });
    await sh(
      workspace,
      `mkdir -p app/was-link app/empty app/skip; cd app; echo x > skip/x; echo x > was-link/file
      echo new > to-file; echo new > hard; head -c 600000 /dev/zero > tool; chmod 6755 tool; touch -d @1000000000 tool
      ln tool skip/twin; ln -s tool near; ln -s /workspace/app/tool absolute; ln -s . here; ln -s here/.. climb
      ln -s /etc/passwd out; ln -s ../other sibling; ln -s mine/secret by-mine; touch "$(printf 'bad\\377')"`,
    );
    const [outside, folder] = [scratchFolder(), scratchFolder()];
    writeFileSync(join(outside, 'secret'), 'old');
    for (const name of ['was-link', 'mine']) symlinkSync(outside, join(folder, name));
    symlinkSync(join(outside, 'secret'), join(folder, 'to-file'));
    linkSync(join(outside, 'secret'), join(folder, 'hard'));

    expect(await workspace.copyOut('app', folder, { exclude: ['skip'] })).toEqual({
      files: 4,
      bytes: 600_010,
      skipped: ['bad\ufffd', 'by-mine', 'out', 'sibling'],
    });
    expect(readdirSync(folder).sort().join(' ')).toBe('absolute climb empty hard here mine near to-file tool was-link');
    expect([readdirSync(outside), readFileSync(join(outside, 'secret'), 'utf8')]).toEqual([['secret'], 'old']);
    expect(readFileSync(join(folder, 'to-file'), 'utf8')).toBe('new\n');
    expect(['near', 'absolute', 'climb'].map((name) => readlinkSync(join(folder, name)))).toEqual([
      'tool',
      'tool',
      '.',
    ]);
    const { mode, mtimeMs } = lstatSync(join(folder, 'tool'));
    expect([mode & 0o7700, mtimeMs]).toEqual([0o700, 1e12]);

    const fresh = join(scratchFolder(), 'new');
    await expect(workspace.copyOut('none', fresh)).rejects.toMatchObject({ code: 'FILE_NOT_FOUND' });
    await expect(workspace.copyOut('app/tool', fresh)).rejects.toThrow('needs a folder');
    await expect(workspace.copyOut('app/out', fresh)).rejects.toMatchObject({ code: 'INVALID_OPTIONS' });
    expect(existsSync(fresh)).toBe(false);
    await expect(workspace.copyOut('.', fresh)).rejects.toThrow('limits.transferBytes');
    mkdirSync(join(folder, 'again/hard'), { recursive: true });
    await expect(workspace.copyOut('app', join(folder, 'again'), { exclude: ['skip'] })).rejects.toThrow('not write');
    expect(readdirSync(join(folder, 'again')).join()).not.toContain('.hardwall');
    expect(await sh(workspace, 'echo alive')).toBe('alive\n');
  });

  if (suite.remote) return;

  test('a fork is of one moment while commands write, and they go on as if nothing had happened', async () => {
    await using workspace = await suite.sandbox.workspace();
    const writer = `import os
files = [os.open(name, os.O_WRONLY | os.O_CREAT) for name in ["count", os.environ["HOME"] + "/count"]]
for n in range(10**9):
    for file in files: os.pwrite(file, b"%12d" % n, 0)
    if n == 0: print("writing")`;
    await workspace.writeFile('writer.py', writer);
    await sh(workspace, 'head -c 8000000 /dev/zero | tee a > ~/z');
    const job = 'sleep 60 & kill -STOP $!; echo $! > stopped; python3 writer.py; echo "job over"';
    const busy = await workspace.spawn({ command: 'bash', args: ['--norc', '-ic', job], tty: true });
    await textOf(busy.stdout)(/writing/);
    const forking = workspace.fork();
    const meanwhile = [workspace.writeFile('late', 'x'), sh(workspace, 'echo ran')];
    await using fork = await forking;
    const counts = async (where) => (await sh(where, 'cat count ~/count')).trim().split(/ +/).map(Number);
    const [first, second] = await counts(fork);
    expect([0, 1]).toContain(first - second);
    expect(await Promise.all(meanwhile)).toEqual([undefined, 'ran\n']);
    await expect.poll(async () => (await counts(workspace))[0]).toBeGreaterThan(first + 1);
    expect(await sh(workspace, 'cut -d" " -f3 /proc/$(cat stopped)/stat')).toBe('T\n');
    await busy.kill();
    expect((await busy.result).stdout).not.toContain('job over');
  });

  test('a snapshot in format 1 opens', async () => {
    const store = scratchFolder();
    cpSync(join(import.meta.dirname, 'fixtures/format-1.sqlite'), join(store, 'snapshots.sqlite'));
    await using sandbox = createSandbox({ store, docker: { pull: false } });
    const [saved] = await sandbox.snapshots.list();
    expect(saved).toMatchObject({ image: 'python:3.13-slim', limits: { diskMb: 40 } });
    await using workspace = await sandbox.workspace({ from: saved.id, image: suite.image });
    expect(await python(workspace, DESCRIBE)).toBe(
      readFileSync(join(import.meta.dirname, 'fixtures/format-1.txt'), 'utf8'),
    );
  });

  test("a daemon's snapshots are their identity's, within its quota, and pass the policy again", async () => {
    const { image } = suite;
    const options = { store: scratchFolder(), docker: { pull: false } };
    let id;
    {
      await using daemon = await startDaemon({ ...options, policy: { images: [image], snapshotBytes: 3_000_000 } });
      await using alice = await daemon.client('alice');
      await using bob = await daemon.client('bob');
      const workspace = await alice.workspace({ image, limits: { memoryMb: 1024 } });
      ({ id } = await workspace.snapshot());
      await workspace.writeFile('large', new Uint8Array(1_000_000));
      await expect(workspace.snapshot()).rejects.toThrow('policy.snapshotBytes');
      expect(await alice.snapshots.list()).toMatchObject([{ id }]);
      expect([await bob.snapshots.list(), await bob.snapshots.delete(id)]).toEqual([[], false]);
      await expect(bob.workspace({ from: id })).rejects.toMatchObject({ code: 'SNAPSHOT_NOT_FOUND' });
      await using local = createSandbox(options);
      expect(await local.snapshots.list()).toEqual([]);
    }
    await using stricter = await startDaemon({ ...options, policy: { limits: { memoryMb: 512 } } });
    await using alice = await stricter.client('alice');
    await expect(alice.workspace({ from: id })).rejects.toThrow('does not allow the image');
    await expect(alice.workspace({ from: id, image: 'python:3.13-slim' })).rejects.toThrow('limits.memoryMb is 1024');
  });
});
