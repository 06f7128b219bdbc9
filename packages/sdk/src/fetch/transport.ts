/** Sends one request and returns its response. It does not follow redirects. */
export type Transport = (request: HttpRequest, signal: AbortSignal) => Promise<HttpResponse>;

export interface HttpRequest {
  url: URL;
  method: string;
  headers: Headers;
  body: Uint8Array | null;
}

export interface HttpResponse {
  status: number;
  statusText: string;
  headers: [string, string][];
  /** Returns the body, already decompressed. */
  read(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** Discards whatever part of the body has not been read. */
  close(): void;
}
