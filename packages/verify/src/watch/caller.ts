const SAMPLE_MS = 2;

export interface CallerLoad {
  /**
   * The longest that the event loop was blocked. It is CPU time, because wall time would include other processes' work.
   */
  stallMs: number;
  growthBytes: number;
}

export function threadMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** Runs `work` and measures how much it blocks and grows this process. `sample` is called at each measurement. */
export async function watchCaller<T>(work: () => Promise<T>, sample = (): void => {}): Promise<[T, CallerLoad]> {
  const load = { stallMs: 0, growthBytes: 0 };
  const before = process.memoryUsage.rss();
  let last = threadMs();
  function measure(): void {
    load.stallMs = Math.max(load.stallMs, threadMs() - last);
    load.growthBytes = Math.max(load.growthBytes, process.memoryUsage.rss() - before);
    sample();
    last = threadMs();
  }
  const timer = setInterval(measure, SAMPLE_MS);
  try {
    return [await work(), load];
  } finally {
    clearInterval(timer);
    measure();
  }
}
