import { afterAll, beforeAll } from 'vitest';
import { useCommands } from './commands.js';
import { hasEngine } from './engine.js';

/** For one suite: a sandbox, and a context that its tests share. HARDWALL_TEST_PYTHON names another Python's image. */
export function usePython(options = {}, remote?: boolean) {
  const commands = useCommands(remote);
  const open = (own = {}) =>
    commands.sandbox.context({ language: 'python', image: process.env.HARDWALL_TEST_PYTHON, ...own });
  let context: Awaited<ReturnType<typeof open>>;
  beforeAll(async () => {
    if (hasEngine) context = await open(options);
  }, 60_000);
  afterAll(() => context?.close());
  return { commands, open, run: (code: string, own?: object) => context.run(code, own) };
}

export const texts = (result) => result.logs.map(({ text }) => text);
export const shown = (result) => result.displays.map((display) => display['text/plain']);

/** An `onLog` that aborts the signal at the first entry, when the cell has certainly begun. */
export function abortOnLog() {
  const controller = new AbortController();
  return { signal: controller.signal, onLog: () => controller.abort() };
}
