// The conversions between Node's streams and the web's, which the readable-stream package leaves out.

import type * as Node from 'node:stream'; // oxlint-disable-line no-restricted-imports

type Pair = { readable: ReadableStream; writable: WritableStream };
type Callback = (error?: Error | null) => void;

const report = (work: Promise<unknown>, done: Callback): void => void work.then(() => done(), done);

export function addWebStreams({ Readable, Writable, Duplex, finished }: typeof Node.Stream): void {
  function readableFromWeb(stream: ReadableStream, options?: Node.ReadableOptions): Node.Readable {
    const reader = stream.getReader();
    return new Readable({
      ...options,
      read(): void {
        reader.read().then(
          ({ done, value }) => this.push(done ? null : value),
          (error) => this.destroy(error),
        );
      },
      destroy: (error, done) => report(reader.cancel(error), () => done(error)),
    });
  }

  function writableFromWeb(stream: WritableStream, options?: Node.WritableOptions): Node.Writable {
    const writer = stream.getWriter();
    return new Writable({
      ...options,
      write: (chunk, _encoding, done) => report(writer.write(chunk), done),
      final: (done) => report(writer.close(), done),
      destroy: (error, done) => report(writer.abort(error), () => done(error)),
    });
  }

  function readableToWeb(stream: Node.Readable): ReadableStream {
    const chunks = stream[Symbol.asyncIterator]();
    return new ReadableStream({
      async pull(controller): Promise<void> {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(Buffer.isBuffer(value) && !stream.readableObjectMode ? new Uint8Array(value) : value);
      },
      cancel: () => void stream.destroy(),
    });
  }

  function writableToWeb(stream: Node.Writable): WritableStream {
    const wait = (work: (done: Callback) => void): Promise<void> =>
      new Promise((resolve, reject) => work((error) => (error ? reject(error) : resolve())));
    return new WritableStream({
      start: (controller) => void finished(stream, { readable: false }, (error) => error && controller.error(error)),
      write: (chunk) => wait((done) => stream.write(chunk, done)),
      close: () => wait((done) => stream.end(done)),
      abort: (reason) => void stream.destroy(reason),
    });
  }

  Object.assign(Readable, { fromWeb: readableFromWeb, toWeb: readableToWeb });
  Object.assign(Writable, { fromWeb: writableFromWeb, toWeb: writableToWeb });
  Object.assign(Duplex, {
    fromWeb: ({ readable, writable }: Pair, options?: object) =>
      Duplex.from({ readable: readableFromWeb(readable, options), writable: writableFromWeb(writable, options) }),
    toWeb: (stream: Node.Duplex): Pair => ({ readable: readableToWeb(stream), writable: writableToWeb(stream) }),
  });
}
