import type { SandboxStats } from '@hardwall/sdk';

/** How a request ended: a result's status, or an error's code. */
export interface RequestOutcome {
  status: string;
  tier?: string | undefined;
  error?: { limit?: string } | undefined;
}

const BUCKET_SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, Infinity];

type Sample = [suffixAndLabels: string, value: number];

function family(name: string, type: string, help: string, samples: Iterable<Sample>): string {
  const lines = Array.from(samples, ([labels, value]) => `hardwall_${name}${labels} ${value}\n`);
  return `# HELP hardwall_${name} ${help}\n# TYPE hardwall_${name} ${type}\n${lines.join('')}`;
}

const add = (series: Map<string, number>, key: string, amount = 1): unknown =>
  series.set(key, (series.get(key) ?? 0) + amount);

/** Metrics in Prometheus's text format. No label comes from a client, so none needs escaping and their number is fixed. */
export class Metrics {
  readonly #requests = new Map<string, number>();
  readonly #runs = new Map<string, number>();
  readonly #refusals = new Map<string, number>();
  readonly #latency = new Map<string, number>();

  count(op: string, { status, tier }: RequestOutcome, ms: number): void {
    add(this.#requests, `{operation="${op}",status="${status}"}`);
    if (!tier) return;
    add(this.#runs, `{tier="${tier}",status="${status}"}`);
    for (const bound of BUCKET_SECONDS) {
      const le = bound === Infinity ? '+Inf' : bound;
      add(this.#latency, `_bucket{tier="${tier}",le="${le}"}`, Number(ms / 1000 <= bound));
    }
    add(this.#latency, `_sum{tier="${tier}"}`, ms / 1000);
    add(this.#latency, `_count{tier="${tier}"}`);
  }

  refuse(code: string): void {
    add(this.#refusals, `{code="${code}"}`);
  }

  render({ isolates, containers, sessions, workspaces }: SandboxStats): string {
    const pools = Object.entries({ isolate: isolates, container: containers });
    const workers = pools.flatMap(([tier, states]) =>
      Object.entries(states)
        .filter(([state]) => state !== 'queued')
        .map(([state, count]): Sample => [`{tier="${tier}",state="${state}"}`, count]),
    );
    const queues = pools.map(([tier, { queued }]): Sample => [`{tier="${tier}"}`, queued]);
    return [
      family('runs_total', 'counter', 'Runs and commands that gave a result.', this.#runs),
      family('run_seconds', 'histogram', 'From admission to result, queueing included.', this.#latency),
      family('requests_total', 'counter', 'Admitted requests, by status or error code.', this.#requests),
      family('refusals_total', 'counter', 'Requests and connections that were not admitted.', this.#refusals),
      family('queue_depth', 'gauge', 'Calls that wait for a worker.', queues),
      family('workers', 'gauge', 'Child processes and containers.', workers),
      family('sessions', 'gauge', 'Open contexts, sets of handles and workspaces.', [['', sessions + workspaces]]),
      family('resident_bytes', 'gauge', "The daemon's own memory.", [['', process.memoryUsage.rss()]]),
    ].join('');
  }
}
