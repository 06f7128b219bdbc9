export interface Position {
  line: number;
  column: number;
}

/** The program cannot be run as written. The position counts from 1 in the caller's original source. */
export class SourceError extends SyntaxError {
  readonly position: Position | undefined;

  constructor(message: string, position?: Position) {
    super(message);
    this.position = position;
  }
}
