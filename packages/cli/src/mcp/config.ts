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

// MCP hosts add keys of their own to these files, so unknown keys are ignored.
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
  })
  .refine(({ command, url }) => !command !== !url, 'A server needs either "command" or "url"');

const config = z.object({ mcpServers: z.record(z.string(), server, 'Expected an object of servers by name') });

export type ServerConfig = z.infer<typeof server>;

/** Reads the usual `{ "mcpServers": … }` file, with the comments and trailing commas that editors allow in it. */
export function parseConfig(text: string, file: string): [name: string, config: ServerConfig][] {
  function errorAt(offset: number, problem: string): UsageError {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    return new UsageError(`${file}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}: ${problem}.`);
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

  // JSON keeps only the last of two equal keys, which would silently drop a server.
  const names = new Set<string>();
  for (const { children: [key] = [] } of findNodeAtLocation(tree, ['mcpServers'])?.children ?? []) {
    if (key && names.has(key.value)) throw errorAt(key.offset, `two servers are named "${key.value}". Rename one`);
    names.add(key?.value);
  }
  return Object.entries(data.mcpServers).filter(([, { disabled }]) => !disabled);
}
