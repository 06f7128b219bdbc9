import type { Tools } from '@hardwall/sdk';
import type { ExecuteOptions, ResolvedProvider } from '@cloudflare/codemode';
import { toolOutput } from '../tool-output.js';
import { declaredName, isIdentifier } from './names.js';

type Connector = NonNullable<ExecuteOptions['connectors']>[number];

/** The error message that tells Code Mode's runtime that a run has stopped to wait for approval. */
export const PAUSE = '__CODEMODE_PAUSE__';
const CONNECTORS = '__connectors';

function providerTools({ name, fns }: ResolvedProvider): Tools {
  const written = new Map<string, string>();
  for (const toolName of Object.keys(fns)) {
    const declared = declaredName(toolName);
    if (written.has(declared)) {
      throw new Error(`"${written.get(declared)}" and "${toolName}" would both be ${name}.${declared}. Rename one.`);
    }
    written.set(declared, toolName);
  }
  const call = async (toolName: string, ...args: unknown[]): Promise<unknown> =>
    toolOutput(await fns[toolName]?.(...args));
  return Object.fromEntries(Array.from(written, ([declared, toolName]) => [declared, call.bind(undefined, toolName)]));
}

async function callConnector({ binding }: Connector, method: unknown, input: unknown): Promise<unknown> {
  if (typeof method !== 'string') throw new TypeError("A connector's method must be a string.");
  const reply = (await binding.callTool(method, input)) as { __codemode_control__?: string; message?: unknown } | null;
  if (reply?.__codemode_control__ === 'pause') throw new Error(PAUSE);
  if (reply?.__codemode_control__ === 'error') throw new Error(String(reply.message));
  return reply;
}

/** A connector does not list its methods, so the guest gets a proxy that forwards a call of any name. */
const connectorSource = ({ name }: Connector): string => `
  const ${name} = new Proxy({}, {
    get: (_, method) => typeof method === 'string' && method !== 'then'
      ? (input) => ${CONNECTORS}.${name}(method, input)
      : undefined,
  });`;

/** Returns the tools for a run, and any set-up code that must run before the model's code. */
export function environment(providers: ResolvedProvider[], connectors: Connector[]): { tools: Tools; setup: string } {
  const taken = new Set([CONNECTORS]);
  for (const { name } of [...providers, ...connectors]) {
    // A connector's name is inserted into source code, so it must be a plain identifier.
    if (!isIdentifier(name)) throw new Error(`The namespace ${JSON.stringify(name)} is not an identifier.`);
    if (taken.has(name)) throw new Error(`The namespace "${name}" is taken.`);
    taken.add(name);
  }
  const namespaces = providers.map((provider): [string, Tools] => [provider.name, providerTools(provider)]);
  if (connectors.length > 0) {
    const calls = connectors.map((connector) => [connector.name, callConnector.bind(undefined, connector)]);
    namespaces.push([CONNECTORS, Object.fromEntries(calls)]);
  }
  const sources = [...connectors.map(connectorSource), ...providers.flatMap(({ prelude }) => prelude || [])];
  // The closing `void 0` keeps a prelude's last expression from becoming the set-up run's result.
  return { tools: Object.fromEntries(namespaces), setup: sources.length > 0 ? [...sources, 'void 0'].join('\n;') : '' };
}
