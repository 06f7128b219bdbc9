// Records the system calls of each preset's compiler and sample in program-traces.json.
//   node scripts/seccomp/trace-presets.mjs IMAGE     IMAGE has every language, and strace

import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { samples, STDIN, STDOUT } from '../presets/samples.mjs';

const [image = ''] = process.argv.slice(2);
if (!image) throw new Error('Usage: node scripts/seccomp/trace-presets.mjs IMAGE');
const support = fileURLToPath(new URL('../../images/command/presets', import.meta.url));

/**
 * Traces one sample without a seccomp filter, so that the trace shows the calls that it prefers and not its fallbacks.
 * @param {(typeof samples)[number]} sample
 */
function trace({ language, preset, code }) {
  const source = preset.scratchFileName ?? `main${preset.extensions[0]}`;
  /** @type {Record<string, string | number>} */
  const values = { source, build: '/tmp', home: '/tmp', support: '/support', heapMb: 256 };
  /** @param {string[]} command */
  const words = (command) =>
    command
      .flatMap((word) => (word === '{unbuffered}' ? (preset.unbuffered ?? []) : word === '{compileArgs}' ? [] : word))
      .map((word) => `'${word.replace(/\{(\w+)\}/g, (_, key) => String(values[key])).replaceAll("'", `'\\''`)}'`)
      .join(' ');
  const steps = [preset.compile, preset.run]
    .filter((step) => step !== undefined)
    .map((step) => `strace -fqqAo /tmp/trace ${words(step)}`);
  const script = [`printf %s "$1" > ${source}`, ...steps, `grep -oP '^\\d+ +\\K\\w+(?=\\()' /tmp/trace | sort -u`].join(
    ' && ',
  );
  const options = `--rm -i --network none --user 50000 --cap-drop ALL --security-opt seccomp=unconfined --memory 1g
    --pids-limit 256 --tmpfs /workspace:exec,uid=50000 --tmpfs /tmp:exec --workdir /workspace --env HOME=/tmp`.split(
    /\s+/,
  );
  const mount = ['--volume', `${support}:/support:ro`];
  const output = execFileSync('docker', ['run', ...options, ...mount, image, 'sh', '-c', script, 'sh', code], {
    input: STDIN,
    encoding: 'utf8',
  });
  if (!output.startsWith(STDOUT)) throw new Error(`The ${language} sample printed: ${output}`);
  return [language, output.slice(STDOUT.length).trim().replaceAll('\n', ' ')];
}

writeFileSync(
  new URL('program-traces.json', import.meta.url),
  `${JSON.stringify(Object.fromEntries(samples.map(trace)), null, 2)}\n`,
);
