/**
 * Where a check runs. `container` is the container of an untrusted run, and `command` is the container of `exec` or a
 * workspace.
 */
export const PLACES = ['isolate', 'container', 'command'] as const;
export type Place = (typeof PLACES)[number];
