import { posix } from 'node:path';
import { invalidOptions } from '@hardwall/protocol';
import { MAX_PATH_BYTES, MAX_PATH_DEPTH, WORKSPACE_ROOT } from '@hardwall/protocol/command';

const MAX_NAME_BYTES = 255;

/** Quotes and shortens a caller's text for an error message. */
export const quoted = (text: string): string => JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}…` : text);

/** The path relative to the workspace, where '' is the workspace itself. Links are the runner's concern. */
export function workspacePath(path: string, option: string): string {
  if (typeof path !== 'string') throw invalidOptions(`${option}: a path must be a string.`);
  const refuse = (why: string): never => {
    throw invalidOptions(`${option}: ${quoted(path)} ${why}.`);
  };
  if (Buffer.byteLength(path) > MAX_PATH_BYTES) refuse(`is longer than ${MAX_PATH_BYTES} bytes`);
  if (path.includes('\0') || !path.isWellFormed()) refuse('has a character that no file name can hold');

  const absolute = posix.resolve(WORKSPACE_ROOT, path);
  if (!`${absolute}/`.startsWith(`${WORKSPACE_ROOT}/`)) {
    refuse(`leaves the workspace. Give a relative path, or one under ${WORKSPACE_ROOT}`);
  }
  const relative = absolute.slice(WORKSPACE_ROOT.length + 1);
  const names = relative.split('/');
  if (names.length > MAX_PATH_DEPTH) refuse(`is more than ${MAX_PATH_DEPTH} folders deep`);
  if (names.some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES)) refuse(`has a name over ${MAX_NAME_BYTES} bytes`);
  return relative;
}

/** Like `workspacePath`, but refuses the workspace itself. */
export function entryPath(path: string, option: string): string {
  const relative = workspacePath(path, option);
  if (relative !== '') return relative;
  throw invalidOptions(`${option}: ${quoted(path)} is the workspace itself. Name something in it.`);
}

/** Callers join these paths to folders of their own, so a path must not be able to climb out. */
export const isInside = (path: string): boolean =>
  !path.includes('\0') && posix.resolve('/', path) === `/${path}` && path !== '';
