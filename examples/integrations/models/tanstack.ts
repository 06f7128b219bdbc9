import type { AnyTextAdapter, TextOptions } from '@tanstack/ai';

/** Stands in for a model, as TanStack AI ships none: it sends this code, then repeats what it was told. */
export function modelThatWrites(typescriptCode: string) {
  async function* chatStream({ messages }: TextOptions) {
    const reply = messages.find(({ role }) => role === 'tool');
    if (reply) {
      yield { type: 'TEXT_MESSAGE_CONTENT', messageId: 'answer', delta: reply.content };
    } else {
      yield { type: 'TOOL_CALL_START', toolCallId: 'call', toolCallName: 'execute_typescript' };
      yield { type: 'TOOL_CALL_ARGS', toolCallId: 'call', delta: JSON.stringify({ typescriptCode }) };
      yield { type: 'TOOL_CALL_END', toolCallId: 'call' };
    }
    yield { type: 'RUN_FINISHED', runId: 'run', finishReason: reply ? 'stop' : 'tool_calls' };
  }
  return { kind: 'text', name: 'scripted', model: 'scripted', chatStream } as unknown as AnyTextAdapter;
}
