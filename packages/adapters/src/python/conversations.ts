// Keeps a Python context for each conversation. They are kept by sandbox, since an app makes new tools for each request.
import type { HardwallError, PythonContext, PythonOptions, Sandbox } from '@hardwall/sdk';

export interface Conversation {
  python: PythonContext;
  /** The paths of the app's files that it has been given. */
  files: Set<string>;
  /** Settles when the files of every earlier call have been written. */
  writing: Promise<unknown>;
  cells: number;
}

interface Entry {
  opened: Promise<Conversation>;
  users: number;
}

/** A map is in the order of last use. It holds no more entries than the sandbox allows workspaces, plus those ended. */
const bySandbox = new WeakMap<Sandbox, Map<string, Entry>>();
/** Past this many entries, the oldest that is not in use is closed. Most will have ended long before. */
const MAX_ENTRIES = 1024;

const codeOf = (error: unknown): unknown => (error as HardwallError | undefined)?.code;

/** Closes the conversation that has been unused for longest, and says whether there was one. */
async function closeOldest(entries: Map<string, Entry>): Promise<boolean> {
  const [key, entry] = entries.entries().find(([, { users }]) => users === 0) ?? [];
  if (key === undefined) return false;
  entries.delete(key);
  await (await entry!.opened).python.close();
  return true;
}

async function open(sandbox: Sandbox, entries: Map<string, Entry>, options: PythonOptions): Promise<Conversation> {
  if (entries.size > MAX_ENTRIES) await closeOldest(entries);
  for (;;) {
    try {
      return { python: await sandbox.context(options), files: new Set(), writing: Promise.resolve(), cells: 0 };
    } catch (error) {
      if (codeOf(error) !== 'SESSION_LIMIT' || !(await closeOldest(entries))) throw error;
    }
  }
}

/** Writes each path once, so that what the model has since done to the file is kept. */
export function giveFiles(conversation: Conversation, files: PythonOptions['files'] = {}): Promise<void> {
  const writing = conversation.writing.then(async () => {
    for (const [path, file] of Object.entries(files)) {
      if (conversation.files.has(path)) continue;
      const { content, ...options } = typeof file === 'string' || file instanceof Uint8Array ? { content: file } : file;
      await conversation.python.workspace.writeFile(path, content, options);
      conversation.files.add(path);
    }
  });
  conversation.writing = writing.catch(() => {});
  return writing;
}

export const hasConversation = (sandbox: Sandbox, key: string): boolean => bySandbox.get(sandbox)?.has(key) ?? false;

/** Calls `work` with the conversation's context. If there is none, or it has ended, another is opened. */
export async function inConversation<T>(
  sandbox: Sandbox,
  key: string,
  options: PythonOptions,
  work: (conversation: Conversation) => Promise<T>,
): Promise<T> {
  const entries = bySandbox.get(sandbox) ?? new Map<string, Entry>();
  bySandbox.set(sandbox, entries);
  const known = entries.get(key);
  const entry = known ?? { opened: open(sandbox, entries, options), users: 0 };
  entries.delete(key);
  entries.set(key, entry);
  entry.users++;
  let usable = false;
  try {
    const conversation = await entry.opened;
    // We ask before the cell, because a cell that is refused part of the way through must not be run again.
    if (known) await conversation.python.workspace.stat('.');
    usable = true;
    return await work(conversation);
  } catch (error) {
    const ended = known !== undefined && codeOf(error) === 'SESSION_CLOSED';
    if (!usable && (ended || !known) && entries.get(key) === entry) entries.delete(key);
    if (usable || !ended) throw error;
  } finally {
    entry.users--;
  }
  return inConversation(sandbox, key, options, work);
}
