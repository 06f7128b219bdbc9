import { HardwallError } from '@hardwall/protocol';
import { Hono } from 'hono';
import type { Service } from '../daemon/service.js';

/** These routes need no key, so they reveal nothing about any identity and do little work. */
export function adminApp(service: Service): Hono {
  let booted = false;
  let checking: Promise<void> | undefined;

  /** The daemon is ready if a worker of the default tier has booted once, and any backend that it needs answers now. */
  async function check(): Promise<void> {
    const { group, policy, defaultLimits } = service;
    const tier = policy.trust === 'untrusted' ? 'container' : 'isolate';
    if (tier === 'container') await group.pingBackend();
    if (!booted) await group.bootWorker(tier, defaultLimits);
    booted = true;
  }

  return new Hono()
    .get('/healthz', (c) => c.text('ok\n'))
    .get('/readyz', async (c) => {
      try {
        service.requireAdmitting();
        await (checking ??= check().finally(() => (checking = undefined)));
        return c.text('ready\n');
      } catch (error) {
        return c.text(`${error instanceof HardwallError ? error.message : service.explain(error).message}\n`, 503);
      }
    })
    .get('/metrics', async (c) =>
      c.body(service.metrics.render(await service.stats()), 200, { 'content-type': 'text/plain; version=0.0.4' }),
    );
}
