import { tool, type Tools } from '@hardwall/sdk';

/** The tools of every case, and the caller's own count of how often each ran. */
export function toolKit(): { tools: Tools; ran: Record<string, number> } {
  const ran: Record<string, number> = {};
  const kept: unknown[] = [];
  const count = (name: string): void => void (ran[name] = (ran[name] ?? 0) + 1);
  const counted =
    <T>(name: string, work: (value: T) => unknown = () => {}) =>
    (value: T): unknown => (count(name), work(value));
  const withHidden = <T extends object>(tools: T): T =>
    Object.defineProperty(tools, 'hidden', { value: counted('hidden') });

  const echo = counted('echo', (value) => value);
  const tools = withHidden({
    echo,
    group: withHidden({ echo }),
    mark: counted('mark'),
    drop: counted('drop'),
    never: counted('never', () => new Promise(() => {})),
    keep: counted('keep', (value) => (kept.push(value), new Promise(() => {}))),
    large: counted('large', (length: number) => 'x'.repeat(length)),
    fail: counted('fail', () => Promise.reject(new Error('failed'))),
    plain: counted('plain', (value: object) => 'polluted' in value && count('polluted')),
    guarded: tool({ needsApproval: true, run: counted('guarded') }),
  });
  return { tools, ran };
}
