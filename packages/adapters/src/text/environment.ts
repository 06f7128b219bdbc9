import type { RunOptions, Sandbox } from '@hardwall/sdk';
import { effectiveOptions } from '@hardwall/sdk/internal';
import { fitSections } from './fit.js';
import { textBudget, type TextOptions } from './result.js';
import { shapeOf } from './shape.js';

const NODE =
  "Node's built-in modules, such as fs, path, crypto, stream, util and zlib. Files are in memory, process.env is " +
  'empty, and there are no child processes or sockets.';

/** `packages`, `files` and `outputs` each imply `node`. */
export const hasNode = ({ node, packages, files, outputs }: RunOptions): boolean =>
  Boolean(node || packages?.length || files || outputs);

const list = (heading: string, items: readonly string[] = []): string =>
  items.length > 0 ? `${heading}: ${items.join(', ')}` : '';

function describeFetch(option: RunOptions['fetch']): string {
  if (typeof option === 'function') return '`fetch`, for the requests that the app allows.';
  if (typeof option === 'object') return list('`fetch`, to these origins only', option.allow);
  return option ? '`fetch`, to any public address.' : '';
}

/** Lists what these options give a program besides tools. It shows names and types, and never a value or source. */
export function environmentText(options: RunOptions, maxChars: number): string {
  const { packages, modules = {}, fetch, globals = {}, input, files = {}, outputs } = options;
  const lines = [
    hasNode(options) ? NODE : '',
    list(
      'These npm packages, by import or require',
      packages?.flatMap((item) => (typeof item === 'string' ? item : Object.keys(item.packages))),
    ),
    list("The app's own modules, by import or require", Object.keys(modules)),
    describeFetch(fetch),
    input === undefined ? '' : `The global \`input: ${shapeOf(input)}\``,
    list(
      'These globals',
      Object.entries(globals).map(([name, value]) => `\`${name}: ${shapeOf(value)}\``),
    ),
    list('These files, to read with fs', Object.keys(files)),
    list('Output files. Those that it writes are handed to the app if they match', outputs),
  ].filter(Boolean);
  if (lines.length === 0) return '';
  return fitSections(['The code can use:', ...lines.map((line) => `- ${line}`)], maxChars, '\n');
}

/**
 * Tells a model what its code can use besides tools, given the sandbox's defaults and these run options: Node's
 * modules, packages, modules, `fetch`, globals, `input` and files. It shows names and types, and never a value. The
 * text is empty if there is nothing to tell.
 */
export function describeEnvironment(
  sandbox: Sandbox,
  { maxChars, ...options }: RunOptions & Pick<TextOptions, 'maxChars'> = {},
): string {
  return environmentText(effectiveOptions(sandbox, options), textBudget(maxChars));
}
