import { MockLanguageModelV4 } from 'ai/test';

const usage = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** Stands in for a model: it makes this call, then repeats what it was told. */
export function modelThatCalls(toolName: string, input: object) {
  return new MockLanguageModelV4({
    async doGenerate({ prompt }) {
      const [reply] = prompt.flatMap((message) => (message.role === 'tool' ? message.content : []));
      const call = { toolCallId: 'call', toolName, input: JSON.stringify(input) };
      return {
        content: [
          reply?.type === 'tool-result' && 'value' in reply.output
            ? { type: 'text', text: String(reply.output.value) }
            : { type: 'tool-call', ...call },
        ],
        finishReason: { unified: reply ? 'stop' : 'tool-calls', raw: undefined },
        usage,
        warnings: [],
      };
    },
  });
}

export const modelThatWrites = (code: string) => modelThatCalls('run_code', { code });
