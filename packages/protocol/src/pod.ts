// What the Kubernetes backend and the first program of a Pod agree on. docs/architecture.md describes a Pod's start.

import { RUNNER_MOUNT } from './command.js';

export const POD_SCRIPT = `${RUNNER_MOUNT}/runner/pod.cjs`;

/** The writable mounts are made under this folder of the init container, each in the order of WRITABLE_MOUNTS. */
export const INIT_ROOT = '/volumes';
/** The folder of each volume that a command sees. Unlike a volume's root, it belongs to the command's user. */
export const OWN_FOLDER = 'own';
/** An empty file in the runner's volume. */
export const EMPTY_FILE = 'empty';
/** A file in the runner's volume, inside a folder that no command can enter. */
export const HIDDEN_FILE = 'closed/file';

/** How a Pod's first program confines itself, and what it then becomes. */
export interface Confinement {
  kind: 'runs' | 'commands';
  /** How long it waits for its owner to connect. */
  waitMs: number;
  /** Resource limits, each as its soft and its hard value. */
  limits: Partial<Record<'processes' | 'openFiles' | 'fileBytes' | 'stackBytes', [soft: number, hard: number]>>;
  command: string[];
}

/** The first line that a Pod sends, as JSON. It is sent only once the Pod is confined. */
export interface Greeting {
  version: string;
  /** The variables that the image sets. */
  env: Record<string, string>;
}

/** A Pod that cannot confine itself writes this to stderr, with the reason on the same line. */
export const UNCONFINED = 'The Pod could not be confined: ';
