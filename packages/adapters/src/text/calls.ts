import type { PausedResult } from '@hardwall/sdk';
import { fitText } from './fit.js';

type Calls = PausedResult['calls'];

export function countByName(calls: { name: string }[], maxChars: number): string {
  const byName = Map.groupBy(calls, (call) => call.name);
  const names = Array.from(byName, ([name, { length }]) => (length > 1 ? `${name} (${length} times)` : name));
  return fitText(names.join(', '), maxChars);
}

/** Lists a run's tool calls by outcome, so that the model knows which side effects have already happened. */
export function describeCalls(calls: Calls, succeeded: boolean, share: number): string {
  const lines = succeeded
    ? ([['unknown', 'Never awaited, so they may or may not have taken effect (add `await`)']] as const)
    : ([
        ['ok', 'These calls already took effect, so do not repeat them blindly'],
        ['unknown', 'Still running at the end, so they may have taken effect'],
        ['error', 'These calls failed'],
        ['denied', 'These calls were refused'],
      ] as const);
  // A read had no effect, but one that was never awaited or that failed may still explain the result.
  const worthTelling = calls.filter(({ readOnly, outcome }) => !readOnly || succeeded || outcome === 'error');
  return lines
    .flatMap(([outcome, heading]) => {
      const names = countByName(
        worthTelling.filter((call) => call.outcome === outcome),
        Math.floor(share / 2),
      );
      return names ? [`${heading}: ${names}`] : [];
    })
    .join('\n');
}
