import { expect, test } from 'vitest';
import { parseConfig } from '../../src/mcp/config.js';

test('comments, trailing commas, numbers and the keys of other hosts are accepted', () => {
  const text = `{ // mine\r\n"theme": 1, "mcpServers": {
    "a": { "command": "node", "args": ["x", 80,], "env": { "PORT": 80 }, "autoApprove": [] },
    "off": { "url": "http://localhost", "disabled": true },
  } }`;
  expect(parseConfig(text, 'f')).toMatchObject([['a', { command: 'node', args: ['x', '80'], env: { PORT: '80' } }]]);
});

test.for([
  ['', 'f:1:1: this is not valid JSON: value expected'],
  ['{\r\n  "mcpServers": {\r\n    "a": {} "b": {}', 'f:3:13: this is not valid JSON: comma expected'],
  ['{ "mcpServers": { "a": { "command": "C:\\Users" } } }', 'f:1:37: this is not valid JSON: invalid escape character'],
  ['{ "servers": {} }', 'f:1:1: mcpServers: Expected an object of servers'],
  ['{ "mcpServers": {\n"a": {} } }', 'f:2:6: mcpServers.a: A server needs either "command" or "url"'],
  ['{ "mcpServers": { "a": { "command": "x",\n"args": "y" } } }', 'f:2:9: mcpServers.a.args: '],
  ['{ "mcpServers": { "a": { "command": "x" },\n"a": { "command": "y" } } }', 'f:2:1: two servers are named "a"'],
  ['{ "mcpServers": { "a": { "command": "x",\n"deny": "y" } } }', 'f:2:9: mcpServers.a.deny: Expected a list of tool'],
  [
    '{ "mcpServers": { "a": { "command": "x", "deny": ["y"],\n"deny": [] } } }',
    'f:2:1: the server "a" has "deny" twice',
  ],
  ['['.repeat(500_000), 'f:1:1: this is nested too deeply'],
])('a broken config is refused with its line and column: %#', ([text, message]) => {
  expect(() => parseConfig(text, 'f')).toThrow(message);
});

test('a key that would be ignored is warned of, wherever it is', () => {
  const warnings = [];
  const text =
    '{ "deny": [], "mcpServers": {\n"a": { "command": "x", "Deny": [], "disabledTools": [], "allow": [] } } }';
  parseConfig(text, 'f', (warning) => warnings.push(warning));
  expect(warnings).toEqual([
    expect.stringContaining('f:1:3: Hardwall does not know "deny" in the top level'),
    expect.stringContaining('f:2:24: Hardwall does not know "Deny", "disabledTools" in the server "a"'),
  ]);
});
