import { readFileSync } from 'node:fs';

/** @typedef {import('./sides.mjs').Outcome} Outcome */

/**
 * One run on both sides. `compare` gives a finding for each thing that the run tests: `difference` says how the sides
 * differ, `listed` names the documented difference that is expected, and `invalid` says why nothing could be compared.
 * @typedef {{ name: string, difference?: string | undefined, listed?: string | undefined, invalid?: string }} Finding
 * @typedef {{ group: string, line: string, seconds: number, compare(plain: Outcome, ours: Outcome): Finding[] }} Case
 */

/** @param {Outcome} outcome */
export const describe = ({ exitCode, stdout, stderr }) =>
  `exit ${exitCode}, stdout ${JSON.stringify(stdout.slice(-200))}, stderr ${JSON.stringify(stderr.slice(-200))}`;

/** @returns {Case[]} The cases of commands.txt, whose first lines give its format. */
export function commandCases() {
  let group = '';
  return readFileSync(new URL('commands.txt', import.meta.url), 'utf8')
    .split(/\r?\n/)
    .flatMap((text) => {
      if (text.startsWith('== ')) group = text.slice(3);
      if (/^(#|== |$)/.test(text)) return [];
      const [, listed, varies, line = ''] = /^(?:<(.+?)> )?(~ )?(.*)/.exec(text) ?? [];
      /** @param {Outcome} outcome */
      const essence = ({ exitCode, stdout, stderr }) => [exitCode, varies ? !stdout : stdout, !stderr].join();
      /** @type {Case['compare']} */
      const compare = (plain, ours) => {
        if (plain.exitCode !== 0) return [{ name: line, invalid: `it fails in Docker too: ${describe(plain)}` }];
        const same = essence(plain) === essence(ours);
        return [{ name: line, listed, difference: same ? undefined : `${describe(ours)}\nDocker: ${describe(plain)}` }];
      };
      return [{ group, line, seconds: 90, compare }];
    });
}
