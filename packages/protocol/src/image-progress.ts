/** The name of the diagnostics channel on which a pull or a build reports, when it starts and then once a second. */
export const IMAGE_PROGRESS_CHANNEL = 'hardwall.image';

/** The channel on which an engine that is creating, starting or removing a container shows that it is not stuck. */
export const ENGINE_ALIVE_CHANNEL = 'hardwall.engine-alive';

export interface ImageProgress {
  /** Such as `pulling python:3.13-slim`. */
  title: string;
  /** The engine's latest news, as one line of plain text. It may be empty. */
  detail: string;
}
