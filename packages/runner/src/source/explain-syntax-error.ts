// Rewords a parser's "Unexpected token", which on its own does not tell a model what to fix.

import { lineStarts } from './edits.js';
import { SourceError } from './source-error.js';

const SHOWN = 24;

export function explainSyntaxError(error: SourceError, code: string): SourceError {
  const { message, position } = error;
  if (!position || !message.startsWith('Unexpected token')) return error;
  const at = (lineStarts(code)[position.line - 1] ?? code.length) + position.column - 1;
  const before = code.slice(0, at).trimEnd();
  const after = code.slice(at).trim();
  const found = `${message} at ${JSON.stringify(after.slice(0, SHOWN).split('\n')[0]!.trimEnd())}.`;

  let text = found;
  if (after === '') text = 'The program ends too soon: a bracket is left open, or the text was cut short.';
  else if (before.endsWith('await')) text = `${found} The function around this await must be async.`;
  else if (before.endsWith('\ndef') || before === 'def')
    text = `${found} This sandbox runs JavaScript and TypeScript, not Python.`;
  return new SourceError(text, position);
}
