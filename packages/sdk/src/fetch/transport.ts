import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';

/** Sends one request and returns its response. It does not follow redirects. */
export type Transport = (request: HttpRequest, signal: AbortSignal) => Promise<HttpResponse>;

export interface HttpRequest {
  url: URL;
  method: string;
  headers: Headers;
  /** A stream is sent in chunks, unless the headers give its length. */
  body: Uint8Array | Readable | null;
}

export interface HttpResponse {
  status: number;
  statusText: string;
  headers: [string, string][];
  /** Whether the body's Content-Encoding has been undone. */
  decompressed: boolean;
  read(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** Discards whatever part of the body has not been read. */
  close(): void;
}

/** The names are in lower case. */
export const headerPairs = ({ headersDistinct }: IncomingMessage): [string, string][] =>
  Object.entries(headersDistinct).flatMap(([name, values = []]) =>
    values.map((value): [string, string] => [name, value]),
  );
