export interface Position {
  line: number;
  column: number;
}

/** The program cannot be run as written. Its position counts from 1 in the caller's own text. */
export class SourceError extends SyntaxError {
  readonly position: Position | undefined;

  constructor(message: string, position?: Position) {
    super(message);
    this.position = position;
  }
}
