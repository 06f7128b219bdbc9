import { randomUUID } from 'node:crypto';
import { simulateStreamingMiddleware, wrapLanguageModel } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';

const code = `
  await email({ text: 'Sorry about order 17.' });
  await refund({ order: 17, cents: 500 });
  return 'Order 17 is refunded.';`;

/** Stands in for a model: whatever it is asked, it writes the program above, and then repeats what it was told. */
export const model = wrapLanguageModel({
  middleware: simulateStreamingMiddleware(),
  model: new MockLanguageModelV4({
    async doGenerate({ prompt }) {
      const { output } = prompt.at(-1).content[0];
      const call = { toolCallId: randomUUID(), toolName: 'run_code', input: JSON.stringify({ code }) };
      return {
        content: [output ? { type: 'text', text: output.value } : { type: 'tool-call', ...call }],
        finishReason: { unified: output ? 'stop' : 'tool-calls' },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  }),
});
