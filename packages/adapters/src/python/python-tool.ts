// What the adapters' Python tools share.
import { describeTools, HardwallError } from '@hardwall/sdk';
import type { CellResult, PythonContext, PythonOptions, Sandbox } from '@hardwall/sdk';
import { checkPythonOptions, effectiveOptions } from '@hardwall/sdk/internal';
import { z } from 'zod';
import { cellToText } from '../text/cell.js';
import { fitText } from '../text/fit.js';
import { ReplyImages, type ModelImage } from '../text/images.js';
import { describeFiles, describeLogs, rejectionToText, textBudget } from '../text/result.js';
import { giveFiles, inConversation } from './conversations.js';

/** The options for every cell that the model writes. The model cannot change them. */
export interface PythonCodeOptions extends Omit<PythonOptions, 'language' | 'signal'> {
  /** The most characters of a result that the model is given. Default 16,000. */
  maxChars?: number | undefined;
  /** Is given each result before the model is, so that the app can show its displays or read a file. */
  onCell?: ((result: CellResult, python: PythonContext) => unknown) | undefined;
}

/** Cells with one id share variables and files, so it must be one that no other user can choose. */
export type ConversationId<Call> = string | ((call: Call) => string);

/** What a model is told of a cell. */
export interface PythonOutput {
  text: string;
  images: ModelImage[];
  failed: boolean;
}

export const pythonInput = z.object({ code: z.string().describe('Python') });

export const HOW_TO_WRITE_PYTHON =
  'Runs a Python cell in a sandbox, as Jupyter does. Variables and files last between calls. You are given what it ' +
  'prints, its last expression, what it passes to display(), and its matplotlib charts as images. Top-level `await` ' +
  'and `!command` work.';

const NEW_INTERPRETER = 'This was the first cell of a new interpreter, so no earlier variable or file exists.';

export function checkPython({ maxChars, onCell, ...options }: PythonCodeOptions): void {
  textBudget(maxChars);
  if ('signal' in options || (onCell !== undefined && typeof onCell !== 'function')) {
    throw new HardwallError('INVALID_OPTIONS', 'a Python tool takes no `signal`, and its `onCell` must be a function.');
  }
  checkPythonOptions({ ...options, language: 'python' });
}

export function conversationOf<Call>(conversation: ConversationId<Call>, call: Call): string {
  const id: unknown = typeof conversation === 'function' ? conversation(call) : conversation;
  if (typeof id === 'string' && id !== '') return id;
  const message = 'pythonTool() needs `conversation`: your id of the conversation, or a function that gives it.';
  throw new HardwallError('INVALID_OPTIONS', message);
}

export function pythonDescription(sandbox: Sandbox, options: PythonCodeOptions, introduction: string): string {
  const { tools, globals, input } = effectiveOptions(sandbox, {
    tools: options.tools,
    globals: options.globals,
    input: options.input,
  });
  const list = (heading: string, names: string[]): string =>
    names.length > 0 ? fitText(`${heading}: ${names.join(', ')}`, 2000) : '';
  const stubs = tools && describeTools(tools, { language: 'python' });
  return [
    introduction,
    list('Files in the working folder', Object.keys(options.files ?? {})),
    list('Variables that are set', [...(input === undefined ? [] : ['input']), ...Object.keys(globals ?? {})]),
    stubs && `These are defined. Await them, and overlap calls with asyncio.gather:\n${stubs}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Runs a cell in its conversation. It never rejects, because the model must learn which calls took effect. */
export async function runCellForModel(
  sandbox: Sandbox,
  conversationKey: string,
  code: string,
  given: PythonCodeOptions & Pick<PythonOptions, 'signal'>,
): Promise<PythonOutput> {
  const { maxChars, onCell, files, tools, approve, check, outputs, onLog, onEvent, signal, ...opening } = given;
  try {
    return await inConversation(sandbox, conversationKey, { ...opening, language: 'python' }, async (conversation) => {
      await giveFiles(conversation, files);
      const each = { tools, approve, check, outputs, onLog, onEvent, signal };
      const first = conversation.cells++ === 0;
      const result = await conversation.python.run(code, each);
      try {
        await onCell?.(result, conversation.python);
      } catch (error) {
        process.emitWarning(`Hardwall's onCell failed: ${String(error)}`);
      }

      const budget = textBudget(maxChars);
      const missing = result.status === 'error' && /^(NameError|FileNotFoundError)$/.test(result.error.name);
      const notes = [
        first && missing ? NEW_INTERPRETER : '',
        describeFiles(result, budget),
        describeLogs(result, budget),
      ];
      const images = new ReplyImages();
      return { text: cellToText(result, notes, budget, images), images: images.list, failed: result.status !== 'ok' };
    });
  } catch (error) {
    return { text: rejectionToText(error, { maxChars }), images: [], failed: true };
  }
}
