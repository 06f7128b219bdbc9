// `events.once` and `events.on`, which turn events into promises.

import { abortError } from './errors.js';

type Source = (NodeJS.EventEmitter & { pause?(): void; resume?(): void }) | EventTarget;
type Listener = (...args: unknown[]) => void;

interface Options {
  signal?: AbortSignal | undefined;
  /** The events that end the iteration. */
  close?: string[];
  highWaterMark?: number;
}

/** Returns a function that removes the listener again. */
function listen(source: Source, name: string, listener: Listener): () => void {
  if ('on' in source) source.on(name, listener);
  else source.addEventListener(name, listener);
  return () => ('on' in source ? source.removeListener(name, listener) : source.removeEventListener(name, listener));
}

/** Listens for the event, and for whatever makes waiting for it fail. Returns a function that stops listening. */
function watch(source: Source, name: string, options: Options, onEvent: Listener, onFailure: Listener): () => void {
  const { signal } = options;
  if (signal?.aborted) throw abortError(signal);
  const stops = [listen(source, name, onEvent)];
  if (name !== 'error' && 'on' in source) stops.push(listen(source, 'error', onFailure));
  if (signal) stops.push(listen(signal, 'abort', () => onFailure(abortError(signal))));
  return () => stops.forEach((stop) => stop());
}

export function once(source: Source, name: string, options: Options = {}): Promise<unknown[]> {
  return new Promise((resolve, reject) => {
    const onEvent: Listener = (...args) => {
      stop();
      resolve(args);
    };
    const stop = watch(source, name, options, onEvent, (error) => {
      stop();
      reject(error);
    });
  });
}

export function on(source: Source, name: string, options: Options = {}): AsyncGenerator<unknown[]> {
  const { close = [], highWaterMark = Infinity } = options;
  const flow = 'on' in source ? source : undefined;
  let waiting: unknown[][] = [];
  let ending: { error: unknown } | 'closed' | undefined;
  let wake = (): void => {};

  function end(how: typeof ending): void {
    ending ??= how;
    for (const stop of stops) stop();
    wake();
  }
  function onEvent(...args: unknown[]): void {
    if (waiting.push(args) > highWaterMark) flow?.pause?.();
    wake();
  }
  // Listening starts here and not in the generator, which would miss any event that came before its first step.
  const stops = [
    watch(source, name, options, onEvent, (error) => end({ error })),
    ...close.map((event) => listen(source, event, () => end('closed'))),
  ];

  return (async function* () {
    try {
      while (waiting.length > 0 || !ending) {
        if (waiting.length === 0) await new Promise<void>((resolve) => (wake = resolve));
        const batch = waiting;
        waiting = [];
        yield* batch;
        if (batch.length > highWaterMark) flow?.resume?.();
      }
      if (ending !== 'closed') throw ending.error;
    } finally {
      end('closed');
    }
  })();
}

export function addAbortListener(signal: AbortSignal, listener: Listener): Disposable {
  if (signal.aborted) queueMicrotask(listener);
  return { [Symbol.dispose]: listen(signal, 'abort', listener) };
}
