/** The one argument of a guest's `fetch` request. */
export interface FetchRequest {
  url: string;
  method: string;
  headers: [string, string][];
  body: Uint8Array | null;
  redirect: 'follow' | 'manual' | 'error';
}

/** The final response, after any redirects that were followed, with its whole body. */
export interface FetchReply {
  url: string;
  redirected: boolean;
  status: number;
  statusText: string;
  headers: [string, string][];
  body: Uint8Array | null;
}
