'use client';

import { useChat } from '@ai-sdk/react';
import { getToolName, isToolUIPart, lastAssistantMessageIsCompleteWithApprovalResponses } from 'ai';

// Nothing on this page is particular to Hardwall. It is the AI SDK's usual approval flow.
function Part({ part, respond }) {
  if (part.type === 'text') return <p>{part.text}</p>;
  if (!isToolUIPart(part) || !part.approval) return null;
  const { id, approved } = part.approval;
  return (
    <fieldset>
      <legend>{getToolName(part)}</legend>
      <pre>{JSON.stringify(part.input)}</pre>
      {part.state === 'approval-requested' ? (
        <>
          <button onClick={() => respond({ id, approved: true })}>Approve</button>{' '}
          <button onClick={() => respond({ id, approved: false })}>Deny</button>
        </>
      ) : (
        <em>{approved ? 'Approved' : 'Denied'}</em>
      )}
    </fieldset>
  );
}

export default function Chat() {
  const { messages, sendMessage, addToolApprovalResponse, error } = useChat({
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  return (
    <main>
      <h1>Refund desk</h1>
      {messages.map(({ id, role, parts }) => (
        <section key={id}>
          <strong>{role}</strong>
          {parts.map((part, index) => (
            <Part key={index} part={part} respond={addToolApprovalResponse} />
          ))}
        </section>
      ))}
      {error && (
        <p role="alert">
          {error.message} <button onClick={() => sendMessage()}>Try again</button>
        </p>
      )}
      <form action={(form) => void sendMessage({ text: form.get('text') })}>
        <input name="text" aria-label="Message" defaultValue="Apologise, and refund order 17." size={40} />{' '}
        <button>Send</button>
      </form>
    </main>
  );
}
