import { invalidOptions, type HardwallError } from '@hardwall/protocol/errors';
import { globalIdentifier, memberIdentifier } from './identifier.js';
import { isPlainObject } from './plain-object.js';
import { isTool, type ExternalTool, type Tool, type ToolFunction, type Tools } from './tool.js';

const MAX_DEPTH = 8;

export interface Leaf {
  /** The tool's full name as the caller wrote it, such as `crm.get-user`. */
  name: string;
  target: Tool | ExternalTool | ToolFunction;
  namespace: object;
}

export type Branch = { key: string; identifier: string } & (Leaf | { members: Branch[] });

const invalid = (message: string): HardwallError => invalidOptions(`tools: ${message}`);

function notATool(name: string, value: unknown): HardwallError {
  const advice =
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? 'For an instance of a class, list the methods that the guest may call: { get: (id) => client.get(id) }.'
      : 'Wrap a definition in tool(), and pass data in `input` or `globals`.';
  return invalid(`${name} is not a function, a tool() or a plain object of them. ${advice}`);
}

/** Validates the caller's tools, and returns them as a tree with the names by which a guest calls each. */
export function readTools(tools: Tools, reserved: ReadonlySet<string>): Branch[] {
  const dottedNames = new Set<string>();

  function read(namespace: Record<string, unknown>, prefix: string, depth: number): Branch[] {
    const owners = new Map<string, string>();
    const branches: Branch[] = [];
    // Guard (declared-tools): only a namespace's own enumerable properties become tools.
    for (const [key, target] of Object.entries(namespace)) {
      if (target === undefined) continue;
      const name = prefix + key;
      if (depth > MAX_DEPTH) throw invalid(`"${name}" is more than ${MAX_DEPTH} names deep. Flatten its namespaces.`);
      const identifier = depth === 1 ? globalIdentifier(key) : memberIdentifier(key);
      if (key === '' || identifier === '__proto__') throw invalid(`"${name}" cannot name a tool. Rename it.`);
      if (depth === 1 && (reserved.has(key) || reserved.has(identifier))) {
        throw invalid(`"${name}" would hide the guest's global of that name. Rename it, or put it in a namespace.`);
      }
      // Converting an identifier leaves it unchanged, so comparing identifiers also finds clashes with written names.
      const owner = owners.get(identifier);
      if (owner !== undefined) {
        throw invalid(`"${owner}" and "${name}" would both be ${prefix}${identifier}. Rename one of them.`);
      }
      owners.set(identifier, name);

      if (typeof target === 'function' || isTool(target)) {
        if (dottedNames.has(name)) throw invalid(`two tools have the dotted name "${name}". Rename one of them.`);
        dottedNames.add(name);
        branches.push({ key, identifier, name, target: target as Leaf['target'], namespace });
      } else if (isPlainObject(target)) {
        branches.push({ key, identifier, members: read(target, `${name}.`, depth + 1) });
      } else {
        throw notATool(`"${name}"`, target);
      }
    }
    return branches;
  }

  if (!isPlainObject(tools) || isTool(tools)) throw invalid('expected a plain object of named tools: { add, crm }.');
  return read(tools, '', 1);
}
