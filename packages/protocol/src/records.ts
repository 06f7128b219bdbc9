export const LOG_LEVELS = ['log', 'info', 'debug', 'warn', 'error'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface LogEntry {
  level: LogLevel;
  text: string;
}

/** A tool call or fetch that the program made. The outcome is `unknown` if it was still running when the run ended. */
export interface CallRecord {
  id: string;
  name: string;
  outcome: 'ok' | 'error' | 'denied' | 'unknown';
  /** It is present if a `readOnly` tool was started. */
  readOnly?: true;
}

/** The `cause` of an error. One that is not an Error has the name `Error`, and its text or JSON as the message. */
export interface ErrorCause {
  name: string;
  message: string;
  code?: string | number;
  cause?: ErrorCause;
}

/** Why a run did not end with the status `ok`. `line` and `column` count from 1 in the caller's original source. */
export interface RunError {
  name: string;
  message: string;
  /** The `code` of what was thrown, such as `ENOENT`. */
  code?: string | number;
  cause?: ErrorCause;
  /** The key in `limits` of the limit that was exceeded. */
  limit?: string;
  line?: number;
  column?: number;
  stack?: string;
}
