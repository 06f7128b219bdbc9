// Runs, commands, workspaces and Python in Pods, and what confines them.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { limits, listenerOn, podsIn, PRIVATE, RUNNERS, sandboxOn, SLOW_MS, valueOf } from './support.mjs';

const tools = { add: (a, b) => a + b };
const shell = (code) => ({ language: 'shell', code: `# ${PRIVATE}\n${code}` });

/** The node deletes a Pod's logs with it, so this looks while the Pods that were given the data are still there. */
export async function assertNothingLogged(cluster) {
  assert.match(await cluster.shell(`ls /var/log/pods/${RUNNERS}_*/runner`), /0\.log/);
  assert.equal(await cluster.shell(`cat /var/log/pods/${RUNNERS}_*/*/*.log`), '');
  assert.equal(await cluster.shell(`grep -rl ${PRIVATE} /var/log; test $? = 1`), '');
  assert.ok(!JSON.stringify(await podsIn(cluster)).includes(PRIVATE));
}

export const workSteps = {
  async 'a program runs with tools, under its filters, and nothing of it is logged'(cluster) {
    await using sandbox = sandboxOn(cluster);
    await using context = await sandbox.context({ tools });
    const result = await context.run(`console.log('${PRIVATE}'); await add(input.length, 1)`, {
      input: 'x'.repeat(3e6),
    });
    assert.deepEqual([valueOf(result), result.tier, result.logs[0].text], [3e6 + 1, 'container', PRIVATE]);
    // They are the runtime's own, isolate-v1.json and the seal, which is installed in two steps.
    const statuses =
      'for pid in $(grep -l "runner/main.cj[s]" /proc/*/cmdline | cut -d/ -f3); do cat /proc/$pid/status; done';
    assert.match(await cluster.shell(statuses), /^Seccomp_filters:\s+4$/m);
    await assertNothingLogged(cluster);
  },

  async 'a workspace keeps its files, its limits and its runner'(cluster) {
    await using sandbox = sandboxOn(cluster);
    await using workspace = await sandbox.workspace({
      limits: { ...limits, cpus: 1, memoryMb: 128, pids: 8, diskMb: 4 },
    });
    const run = async (code, options) => valueOf(await workspace.exec({ ...shell(code), ...options }));
    const bytes = randomBytes(2 ** 20);
    await workspace.writeFile('data', bytes);
    assert.deepEqual(Buffer.from(await workspace.readFile('data')), bytes);
    assert.equal(await run('test -O . && test -O /tmp && wc -c < data'), `${bytes.length}\n`);
    assert.equal(await run(`echo ${PRIVATE} >&2; kill -9 -1; kill -9 1; echo alive`), 'alive\n');
    assert.match(
      await run('for n in 1 2; do head -c 3M /dev/zero 2>&1 > /tmp/$n; done; rm /tmp/[12]'),
      /No space left/,
    );
    assert.match(
      await run(`(echo ${PRIVATE} > /hardwall/closed/file; chmod 777 /hardwall/closed) 2>&1; true`),
      /denied[^]*Read-only/,
    );

    const forks = `import os, time
count = 1
try:
    while count < 32:
        os.fork() or (time.sleep(600), os._exit(0))
        count += 1
except BlockingIOError:
    pass
print(count)`;
    assert.equal(valueOf(await workspace.exec({ language: 'python', code: forks })), '8\n');
    await assert.rejects(workspace.forward(8000), /only Unix sockets/);
    await assert.rejects(
      sandbox.exec({ ...shell('true'), seccomp: { defaultAction: 'SCMP_ACT_ALLOW' } }),
      /own profile/,
    );
    await assertNothingLogged(cluster);
  },

  async 'a command calls tools, and `network` is refused'(cluster) {
    await using sandbox = sandboxOn(cluster);
    assert.equal(valueOf(await sandbox.exec({ ...shell('hardwall-tool add 2 3'), tools })).trim(), '5');
    const network = { allow: ['https://example.invalid'] };
    await assert.rejects(sandbox.exec({ ...shell('true'), network }), /only Unix sockets/);
  },

  async 'a command cannot reach a listener that an ordinary Pod beside it can'(cluster) {
    using listener = await listenerOn(cluster);
    const code = `import http.client as h; c = h.HTTPConnection("${listener.host}", ${listener.port}); c.request("GET", "/"); c.getresponse()`;
    await using sandbox = sandboxOn(cluster);
    await using workspace = await sandbox.workspace({ limits: { ...limits, cpus: 1, memoryMb: 128 } });
    const result = await workspace.exec({ language: 'python', code });
    assert.match(result.stderr, /Address family not supported/);
    assert.equal(listener.connections, 0);

    // The control has the same namespace, labels and settings, and lacks only our filter.
    const [{ metadata, spec }] = await podsIn(cluster);
    const { securityContext, resources } = spec.containers[0];
    const command = ['python3', '-c', code];
    const containers = [{ name: 'control', image: cluster.images.commands, command, securityContext, resources }];
    const control = { restartPolicy: 'Never', securityContext: spec.securityContext, containers };
    const pod = {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'control', labels: metadata.labels },
      spec: control,
    };
    await cluster.kubectl(['create', '-n', RUNNERS, '-f', '-'], JSON.stringify(pod));
    await cluster.kubectl([
      'wait',
      '-n',
      RUNNERS,
      'pod/control',
      '--for=jsonpath={.status.phase}=Succeeded',
      `--timeout=${SLOW_MS}ms`,
    ]);
    await cluster.kubectl(['delete', '-n', RUNNERS, 'pod/control']);
    assert.equal(listener.connections, 1);
  },

  async 'a Python context keeps its variables and calls tools'(cluster) {
    await using sandbox = sandboxOn(cluster);
    await using python = await sandbox.context({ language: 'python', tools, limits });
    valueOf(await python.run(`word = "${PRIVATE}"; print(word)`));
    assert.equal(valueOf(await python.run('await add(len(word), 1)')), PRIVATE.length + 1);
    await assertNothingLogged(cluster);
  },

  async 'a snapshot opens in another Pod, which has a terminal'(cluster) {
    await using sandbox = sandboxOn(cluster, {}, { store: `${cluster.folder}/store` });
    const options = { limits: { ...limits, cpus: 1, memoryMb: 128 } };
    await using first = await sandbox.workspace({ ...options, files: { 'a/note': PRIVATE } });
    const { id } = await first.snapshot();
    await using second = await sandbox.workspace({ ...options, from: id });
    const command = await second.spawn({ ...shell('test -t 1 && cat a/note'), tty: true });
    assert.equal(valueOf(await command.result), PRIVATE);
  },

  async 'a deadline and a memory limit are reported as such'(cluster) {
    await using sandbox = sandboxOn(cluster);
    assert.equal((await sandbox.run('for (;;);', { limits: { timeoutMs: 3000 } })).status, 'timeout');
    const hog = { language: 'python', code: 'b"x" * (300 << 20)', limits: { memoryMb: 64 } };
    assert.equal((await sandbox.exec(hog)).status, 'out-of-memory');
  },

  async 'a Pod that cannot be confined takes no code'(cluster) {
    await using sandbox = sandboxOn(cluster);
    const refusal = { code: 'LIMIT_UNENFORCEABLE', message: /\/data is writable/ };
    await assert.rejects(sandbox.exec({ ...shell('true'), image: cluster.images.volume }), refusal);
  },
};
