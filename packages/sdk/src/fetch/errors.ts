type FetchErrorCode = 'FETCH_NOT_ALLOWED' | 'FETCH_TOO_LARGE' | 'FETCH_REDIRECT' | 'FETCH_INVALID';

/** The error of a guest's `fetch`. It is a TypeError because that is what the standard `fetch` rejects with. */
export class FetchError extends TypeError {
  readonly code: string;

  constructor(code: FetchErrorCode | (string & {}), message: string) {
    super(`fetch failed: ${message}`);
    this.code = code;
  }
}

export function tooLarge(what: string, maxBytes: number): FetchError {
  return new FetchError('FETCH_TOO_LARGE', `${what} is over the limit of ${maxBytes} bytes (limits.payloadBytes).`);
}
