import { tool, type Tools } from '@hardwall/sdk';

/** Creates the tools that every case is given. `callCounts` records, on the caller's side, how often each one ran. */
export function createCountingTools(): { tools: Tools; callCounts: Record<string, number> } {
  const callCounts: Record<string, number> = {};
  const kept: unknown[] = [];
  const count = (name: string): void => void (callCounts[name] = (callCounts[name] ?? 0) + 1);
  const counted =
    <T>(name: string, work: (value: T) => unknown = () => {}) =>
    (value: T): unknown => {
      count(name);
      return work(value);
    };
  const withHidden = <T extends object>(tools: T): T =>
    Object.defineProperty(tools, 'hidden', { value: counted('hidden') });

  const echo = counted('echo', (value) => value);
  const tools = withHidden({
    echo,
    group: withHidden({ echo }),
    mark: counted('mark'),
    drop: counted('drop'),
    never: counted('never', () => new Promise(() => {})),
    keep: counted('keep', (value) => {
      kept.push(value);
      return new Promise(() => {});
    }),
    large: counted('large', (length: number) => 'x'.repeat(length)),
    fail: counted('fail', () => Promise.reject(new Error('failed'))),
    plain: counted('plain', (value: object) => 'polluted' in value && count('polluted')),
    guarded: tool({ needsApproval: true, run: counted('guarded') }),
  });
  return { tools, callCounts };
}
