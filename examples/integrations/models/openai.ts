import { setTracingDisabled, type AgentOutputItem } from '@openai/agents';
import { assistantMessage, functionCall, modelResponder, ScriptedModel } from '@openai/agents/testing';

// Traces would be sent to OpenAI.
setTracingDisabled(true);

/** Stands in for a model: it makes this call, then repeats what it was told. */
function modelThatCalls(call: AgentOutputItem) {
  const repeat = modelResponder(({ request }) => {
    const { output } = request.input.at(-1) as { output: { text?: string } };
    return [assistantMessage(output.text ?? JSON.stringify(output))];
  });
  return new ScriptedModel([[call], repeat]);
}

export const modelThatWrites = (code: string) => modelThatCalls(functionCall('run_code', { code }, { callId: 'call' }));

export const modelThatTypes = (...commands: string[]) =>
  modelThatCalls({ type: 'shell_call', callId: 'call', status: 'completed', action: { commands } });
