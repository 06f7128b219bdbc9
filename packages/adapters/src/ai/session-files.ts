import { buffer } from 'node:stream/consumers';
import { HardwallError, type Workspace } from '@hardwall/sdk';
import type { Experimental_SandboxFileStat as FileStat, Experimental_SandboxSession as Session } from 'ai';

type Files = Omit<Session, 'description' | 'run' | 'spawn'>;
type Path = { path: string; abortSignal?: AbortSignal };

async function orNull<T>({ abortSignal }: Path, operation: () => Promise<T>): Promise<T | null> {
  abortSignal?.throwIfAborted();
  try {
    return await operation();
  } catch (error) {
    if ((error as HardwallError).code === 'FILE_NOT_FOUND') return null;
    throw error;
  }
}

/** Describes the target of a symbolic link, as the AI SDK expects. `workspace.stat` would describe the link itself. */
async function statTarget(workspace: Workspace, { path, abortSignal }: Path): Promise<FileStat | null> {
  const script = `if [ -f "$1" ]; then echo file $(wc -c <"$1"); elif [ -d "$1" ]; then echo directory 0;
    elif [ -e "$1" ]; then echo other 0; fi`;
  const { error, stdout } = await workspace.exec({
    command: 'sh',
    args: ['-c', script, 'sh', path],
    signal: abortSignal,
  });
  if (error)
    throw new HardwallError('FILE_ERROR', `the link ${JSON.stringify(path)} cannot be followed. ${error.message}`);
  const [type, size] = stdout.split(' ');
  return type ? { type: type as FileStat['type'], size: Number(size) } : null;
}

export function sessionFiles(workspace: Workspace): Files {
  const readBinaryFile = (options: Path): Promise<Uint8Array | null> =>
    orNull(options, () => workspace.readFile(options.path));

  async function writeBinaryFile({ path, content, abortSignal }: Path & { content: Uint8Array }): Promise<void> {
    abortSignal?.throwIfAborted();
    await workspace.writeFile(path, content);
  }

  return {
    readBinaryFile,
    async readFile(options) {
      const bytes = await readBinaryFile(options);
      return bytes && ReadableStream.from([bytes]);
    },
    async readTextFile({ encoding = 'utf-8', startLine = 1, endLine, ...options }) {
      const bytes = await readBinaryFile(options);
      if (!bytes) return null;
      const text = Buffer.from(bytes).toString(encoding as BufferEncoding);
      return text
        .split('\n')
        .slice(Math.max(startLine, 1) - 1, endLine)
        .join('\n');
    },
    writeBinaryFile,
    async writeFile({ content, ...options }) {
      const bytes = await buffer(content.pipeThrough(new TransformStream(), { signal: options.abortSignal }));
      await writeBinaryFile({ ...options, content: bytes });
    },
    writeTextFile: async ({ content, encoding = 'utf-8', ...options }) =>
      writeBinaryFile({ ...options, content: Buffer.from(content, encoding as BufferEncoding) }),
    stat: (options) =>
      orNull(options, async () => {
        const { type, size } = await workspace.stat(options.path);
        return type === 'symlink' ? statTarget(workspace, options) : { type, size };
      }),
    listDirectory: (options) =>
      orNull(options, async () => (await workspace.list(options.path)).map(({ name, type }) => ({ name, type }))),
    async deleteFile(options) {
      const deleted = await orNull(options, async () => {
        if ((await workspace.stat(options.path)).type === 'directory') {
          throw new HardwallError(
            'FILE_ERROR',
            `${JSON.stringify(options.path)} is a folder. Remove it with a command.`,
          );
        }
        await workspace.remove(options.path);
        return true;
      });
      return deleted ?? false;
    },
  };
}
