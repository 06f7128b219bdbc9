import type { RunResult } from '@hardwall/sdk';
import { fitText } from './fit.js';

type Calls = RunResult['calls'];

function countByName(calls: Calls, outcome: Calls[number]['outcome'], maxChars: number): string {
  const byName = Map.groupBy(
    calls.filter((call) => call.outcome === outcome),
    (call) => call.name,
  );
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
  return lines
    .flatMap(([outcome, heading]) => {
      const names = countByName(calls, outcome, Math.floor(share / 2));
      return names ? [`${heading}: ${names}`] : [];
    })
    .join('\n');
}
