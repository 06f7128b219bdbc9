import { HardwallError } from '@hardwall/protocol';
import { Hono } from 'hono';
import type { Host } from '../daemon/host.js';

/** Needs no key, so it tells nothing of any identity, and a probe cannot make it do much. */
export function adminApp(host: Host): Hono {
  let proven = false;
  let checking: Promise<void> | undefined;

  /** A worker of the default tier has booted once, and the engine that it needs answers now. */
  async function check(): Promise<void> {
    const { tiers, policy } = host;
    const tier = policy.trust === 'untrusted' ? 'container' : 'isolate';
    if (tier === 'container') await (await tiers.engine()).use(({ docker }) => docker.ping());
    if (!proven) (await tiers.pools[tier].acquire(tiers.kind(tier, host.limits))).release(true);
    proven = true;
  }

  return new Hono()
    .get('/healthz', (c) => c.text('ok\n'))
    .get('/readyz', async (c) => {
      try {
        host.requireAdmitting();
        await (checking ??= check().finally(() => (checking = undefined)));
        return c.text('ready\n');
      } catch (error) {
        return c.text(`${error instanceof HardwallError ? error.message : host.explain(error).message}\n`, 503);
      }
    })
    .get('/metrics', async (c) =>
      c.body(host.metrics.render(await host.stats()), 200, { 'content-type': 'text/plain; version=0.0.4' }),
    );
}
