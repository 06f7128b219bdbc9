// A model has only the error from which to fix its program. So when a program uses something that does not exist here,
// a hint is added to the message that says what is available instead.

import { FETCH_IS_OFF } from '@hardwall/protocol/bridge';
import type { ToolManifest } from '@hardwall/protocol/manifest';
import type { RunMessage } from '@hardwall/protocol/messages';
import { NODE_MODULES, nodeModuleName } from '@hardwall/protocol/node-modules';

const MAX_NAMES = 40;
const NOT_NODE =
  'This is plain JavaScript, not Node or a browser: no process, files, environment or DOM. ' +
  'It has input, console, timers, URL, Buffer, TextEncoder, crypto and Intl.';
const NODE_IS_OFF = "The caller can turn on Node's modules and process with the option node: true.";
const NODE_GLOBALS = new Set(['process', '__dirname', '__filename', 'global', 'fs', 'path', 'os']);
const NODE_AND_BROWSER_GLOBALS = new Set(
  'process __dirname __filename global window self document navigator localStorage Deno Bun fs path os'.split(' '),
);
const NETWORK_GLOBALS = new Set(['XMLHttpRequest', 'WebSocket', 'EventSource', 'axios']);
const UNMETERED_GLOBALS = new Set(['WebAssembly', 'SharedArrayBuffer', 'Atomics', 'Worker']);

export function listNames(names: string[]): string {
  const more = names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : '';
  return names.slice(0, MAX_NAMES).join(', ') + more;
}

/** Words the refusal of a module, given the names of those that the caller supplied. */
export function moduleRefusal(specifier: string, supplied: string[], node: boolean): string {
  const refusal = `The module ${JSON.stringify(specifier.slice(0, 200))} is not available.`;
  const own = supplied.length > 0 ? `The modules here are ${listNames(supplied)}` : '';
  if (node) return `${refusal} ${own ? `${own}, and Node's built-in ones` : "Only Node's built-in modules are here"}.`;
  return `${refusal} ${own || 'There are no modules here'}.${nodeModuleName(specifier) ? ` ${NODE_IS_OFF}` : ''}`;
}

/** Explains a missing global under the `node` option. */
function missingInNode(name: string): string | undefined {
  if (Object.hasOwn(NODE_MODULES, name)) return `Import it first: import ${name} from 'node:${name}'.`;
  return NODE_AND_BROWSER_GLOBALS.has(name) ? "This sandbox has Node's globals, and no DOM." : undefined;
}

/** Lists each tool by the dotted name that a program would use to call it. */
function callableNames(manifest: ToolManifest, prefix = ''): string[] {
  return manifest.flatMap((node) => {
    const name = prefix + node.keys.at(-1)!;
    return 'members' in node ? callableNames(node.members, `${name}.`) : [name];
  });
}

/** Returns the text to append to an error's message, or an empty string. */
export function errorHint(name: string, message: string, request: RunMessage): string {
  const { tools: manifest, fetch: hasFetch, node } = request;
  const tools = callableNames(manifest);
  const toolList = tools.length > 0 ? `The tools are ${listNames(tools)}.` : '';
  const toolsOrNone = toolList || 'There are no tools.';
  if (name === 'ModuleNotAllowedError') return node ? toolsOrNone : `${NOT_NODE} ${toolsOrNone}`;
  if (message.startsWith(FETCH_IS_OFF)) return toolsOrNone;
  if (name === 'DataCloneError' && /^The result (is|has) an? /.test(message)) {
    return 'With no return, the last expression is the result.';
  }

  const missing = name === 'ReferenceError' ? /^(\S+) is not defined$/.exec(message)?.[1] : undefined;
  if (missing !== undefined) {
    const inNode = node && missingInNode(missing);
    if (inNode) return `${inNode} ${toolsOrNone}`;
    if (NODE_GLOBALS.has(missing)) return `${NOT_NODE} ${NODE_IS_OFF} ${toolsOrNone}`;
    if (NODE_AND_BROWSER_GLOBALS.has(missing)) return `${NOT_NODE} ${toolsOrNone}`;
    if (NETWORK_GLOBALS.has(missing)) return hasFetch ? 'Use fetch.' : `This sandbox has no network. ${toolsOrNone}`;
    return UNMETERED_GLOBALS.has(missing) ? 'It is closed here: use plain JavaScript and ordinary buffers.' : toolList;
  }

  const callee = name === 'TypeError' ? /^([\w$.-]+) is not a function/.exec(message)?.[1] : undefined;
  const root = callee?.split('.')[0];
  if (root === 'crypto' && node)
    return "The global crypto is Web Crypto. For hashes, import crypto from 'node:crypto'.";
  if (root === 'crypto') return 'This is Web Crypto: it has crypto.subtle, randomUUID and getRandomValues.';
  const namespace = manifest.find((node) => 'members' in node && node.keys.includes(root ?? ''));
  return namespace ? `Its tools are ${listNames(callableNames([namespace]))}.` : '';
}
