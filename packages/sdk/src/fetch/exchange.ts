/** One request and its response. A redirect is another exchange. */
export type Exchange = (request: Outgoing, signal: AbortSignal) => Promise<Incoming>;

export interface Outgoing {
  url: URL;
  method: string;
  headers: Headers;
  body: Uint8Array | null;
}

export interface Incoming {
  status: number;
  statusText: string;
  headers: [string, string][];
  /** Already decompressed. */
  read(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** Lets go of whatever has not been read. */
  close(): void;
}
