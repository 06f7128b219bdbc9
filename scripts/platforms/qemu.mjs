import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const BOOT_MS = 15 * 60_000;
/** With random addresses, QEMU would translate a program afresh each time that it starts, which takes three times as long. */
export const KERNEL_OPTIONS = 'norandmaps mitigations=off panic=-1';

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/**
 * Boots a machine that has no way out to any network, and whose disks forget every write. One port of loopback leads to
 * its `guestPort`, and it is ready when `answers` says so of that port.
 * @param {{ program: string, args: string[], log: string, guestPort: number, answers(port: number): Promise<boolean> }} plan
 */
export async function boot({ program, args, log, guestPort, answers }) {
  const port = await freePort();
  const common = [
    // With two processors, QEMU 7.2 at times crashes a kernel that is patching its own code.
    ...'-accel tcg -smp 1 -m 4096 -nodefaults -display none -no-reboot -snapshot'.split(' '),
    ...['-serial', `file:${log}`, '-device', 'virtio-rng-pci', '-device', 'virtio-net-pci,netdev=net,romfile='],
    ...['-netdev', `user,id=net,restrict=on,hostfwd=tcp:127.0.0.1:${port}-:${guestPort}`],
  ];
  // `setpriv` makes the machine end if this process is killed.
  const qemu = spawn('setpriv', ['--pdeathsig', 'KILL', program, ...common, ...args], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const exited = once(qemu, 'exit');
  async function stop() {
    qemu.kill('SIGKILL');
    await exited;
  }
  for (const deadline = Date.now() + BOOT_MS; !(await answers(port)); await sleep(2000)) {
    if (qemu.exitCode === null && Date.now() < deadline) continue;
    await stop();
    throw new Error(`The machine did not boot:\n${readFileSync(log, { encoding: 'utf8', flag: 'a+' }).slice(-2000)}`);
  }
  return { port, stop };
}
