const SAMPLE_MS = 2;

export interface Strain {
  /** The most CPU time between two turns of the event loop. Wall time would also count the machine's other work. */
  stallMs: number;
  growthBytes: number;
}

function threadMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** What `work` costs this process. `sample` is called at each look. */
export async function watchCaller<T>(work: () => Promise<T>, sample = (): void => {}): Promise<[T, Strain]> {
  const strain = { stallMs: 0, growthBytes: 0 };
  const before = process.memoryUsage.rss();
  let last = threadMs();
  function look(): void {
    strain.stallMs = Math.max(strain.stallMs, threadMs() - last);
    strain.growthBytes = Math.max(strain.growthBytes, process.memoryUsage.rss() - before);
    sample();
    last = threadMs();
  }
  const timer = setInterval(look, SAMPLE_MS);
  try {
    return [await work(), strain];
  } finally {
    clearInterval(timer);
    look();
  }
}
