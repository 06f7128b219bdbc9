import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { z } from 'zod';
import { UsageError } from '../exit.js';

const strings = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String));

const toolNames = z
  .array(z.string("Expected a tool's name").trim(), 'Expected a list of tool names, such as ["write_file"] or ["*"]')
  .optional();

// MCP hosts add keys of their own to these files, so an unknown key is only warned of.
const server = z
  .object({
    command: z.string().min(1).optional(),
    args: z.array(z.union([z.string(), z.number()], 'Expected a string').transform(String)).default([]),
    env: strings.default({}),
    cwd: z.string().optional(),
    url: z.string().min(1).optional(),
    headers: strings.default({}),
    type: z.string().optional(),
    disabled: z.boolean().default(false),
    allow: toolNames,
    deny: toolNames,
    approve: toolNames,
  })
  .refine(({ command, url }) => !command !== !url, 'A server needs either "command" or "url"');

const config = z.object({ mcpServers: z.record(z.string(), server, 'Expected an object of servers by name') });

export type ServerConfig = z.infer<typeof server>;

const keysOf = (object: Node | undefined): Node[] =>
  object?.children?.flatMap(({ children }) => children?.[0] ?? []) ?? [];

/** JSON keeps only the last of two equal keys, which would silently drop a server or a list. */
function repeatedKey(keys: Node[]): Node | undefined {
  const seen = new Set<string>();
  return keys.find(({ value }) => seen.has(value) || !seen.add(value));
}

/** Reads the usual `{ "mcpServers": … }` file, with the comments and trailing commas that editors allow in it. */
export function parseConfig(
  text: string,
  file: string,
  warn: (warning: string) => void = () => {},
): [name: string, config: ServerConfig][] {
  function at(offset: number, problem: string): string {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    return `${file}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}: ${problem}.`;
  }
  const errorAt = (offset: number, problem: string): UsageError => new UsageError(at(offset, problem));

  function checkKeys(object: Node | undefined, known: string[], place: string): void {
    const twice = repeatedKey(keysOf(object).filter(({ value }) => known.includes(value)));
    if (twice) throw errorAt(twice.offset, `${place} has "${twice.value}" twice. Keep one`);
    const unknown = keysOf(object).filter(({ value }) => !known.includes(value));
    if (!unknown[0]) return;
    const keys = unknown.map(({ value }) => JSON.stringify(value)).join(', ');
    const advice = 'To limit a server\'s tools, give that server "allow", "deny" or "approve"';
    warn(at(unknown[0].offset, `Hardwall does not know ${keys} in ${place}, and ignores it. ${advice}`));
  }

  const errors: ParseError[] = [];
  let tree: Node | undefined, value: unknown;
  try {
    tree = parseTree(text, errors, { allowTrailingComma: true });
    value = tree && getNodeValue(tree);
  } catch {
    // The parser reports through `errors`, and throws only when it runs out of stack.
    throw errorAt(0, 'this is nested too deeply to be a config');
  }
  const [error] = errors;
  if (error || !tree) {
    const problem =
      error &&
      printParseErrorCode(error.error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
    throw errorAt(error?.offset ?? 0, `this is not valid JSON: ${problem}`);
  }

  const { data, error: mismatch } = config.safeParse(value);
  if (!data) {
    const { path, message } = mismatch.issues[0] as z.core.$ZodIssue;
    const node = findNodeAtLocation(tree, path as (string | number)[]);
    throw errorAt(node?.offset ?? 0, `${z.core.toDotPath(path) || 'the file'}: ${message}`);
  }

  checkKeys(tree, ['mcpServers', '$schema'], 'the top level');
  const servers = findNodeAtLocation(tree, ['mcpServers'])!;
  const twice = repeatedKey(keysOf(servers));
  if (twice) throw errorAt(twice.offset, `two servers are named "${twice.value}". Rename one`);
  const enabled = Object.entries(data.mcpServers).filter(([, { disabled }]) => !disabled);
  for (const [name] of enabled) {
    checkKeys(findNodeAtLocation(servers, [name]), Object.keys(server.shape), `the server "${name}"`);
  }
  return enabled;
}
