import { createSandbox } from '@hardwall/sdk';
import { expect, test } from 'vitest';
import { codeTool as aiTool } from '../../src/ai/index.js';
import { registerCodeTools } from '../../src/mcp/index.js';
import { codeTool as openaiTool } from '../../src/openai/index.js';
import { describeEnvironment } from '../../src/text/index.js';

function mcpDescription(sandbox, options) {
  const descriptions = {};
  registerCodeTools({ registerTool: (name, { description }) => (descriptions[name] = description) }, sandbox, options);
  return descriptions.run_code;
}

const adapters = {
  ai: (sandbox, options) => aiTool(sandbox, { ...options, tools: {}, toolApproval: {} }).description,
  openai: (sandbox, options) => openaiTool(sandbox, options).description,
  mcp: mcpDescription,
  text: describeEnvironment,
};

const everything = {
  packages: ['zod'],
  modules: { money: 'export const key = "SECRET"' },
  fetch: { allow: ['https://a.test', 'https://b.test'] },
  input: { rows: [{ id: 1, at: new Date(0) }], byToken: { 'sk-SECRET': 1 } },
  globals: { apiKey: 'SECRET' },
  files: { 'data/in.csv': 'SECRET' },
  outputs: ['*.json'],
};

test.for(Object.keys(adapters))(
  "%s: the model is told of each option, the adapter's or the sandbox's",
  async (name) => {
    await using bare = createSandbox();
    await using furnished = createSandbox(everything);
    const text = adapters[name](bare, everything);
    expect(adapters[name](furnished, { fetch: undefined })).toBe(text);
    expect(text).not.toMatch(/SECRET|not Node/);
    expect(text.slice(text.indexOf('The code can use:')).split('\n').slice(1)).toEqual([
      expect.stringContaining("Node's built-in modules"),
      '- These npm packages, by import or require: zod',
      "- The app's own modules, by import or require: money",
      '- `fetch`, to these origins only: https://a.test, https://b.test',
      '- The global `input: { rows: { id: number; at: Date }[]; byToken: { [key: string]: unknown } }`',
      '- These globals: `apiKey: string`',
      '- These files, to read with fs: data/in.csv',
      expect.stringMatching(/^- Output files.*\*\.json$/),
    ]);
    expect(adapters[name](furnished, { fetch: false })).not.toContain('fetch');
    expect(adapters[name](bare, { fetch: true })).toContain('any public address');
    expect(adapters[name](bare, { fetch: () => new Response('SECRET') })).toMatch(/the app allows\.$/);
  },
);

test('with no such option, the description is its introduction alone', async () => {
  await using sandbox = createSandbox();
  expect(describeEnvironment(sandbox)).toBe('');
  for (const name of ['ai', 'openai', 'mcp']) {
    expect(adapters[name](sandbox, {})).toMatch(/^Runs [^\n]* It is not Node, and nothing lasts [^\n]* you need\.$/);
  }
});

test("the sandbox's tools are declared where the code can call them", async () => {
  await using sandbox = createSandbox({ tools: { save: () => {} } });
  const declared = Object.keys(adapters).filter((name) => adapters[name](sandbox, {}).includes('function save('));
  expect(declared).toEqual(['openai', 'mcp']);
});

test('a long list, or a cycle, leaves room for the rest', async () => {
  const files = Object.fromEntries(Array.from({ length: 900 }, (_, index) => [`file-${index}.txt`, '']));
  const input = { next: {} };
  input.next = input;
  await using sandbox = createSandbox({ files, input, fetch: true, tools: { save: () => {} } });
  const text = mcpDescription(sandbox, {});
  expect(text.length).toBeLessThanOrEqual(2000);
  expect(text).toMatch(/public address[^]*next: object[^]*file-0\.txt.*characters cut[^]*search_tools/);
});
