// Adds the command's uid to an image's users and groups.

import { HOME_DIRECTORY } from '@hardwall/protocol/command';

/** An image's /etc/passwd and /etc/group. They are decoded as Latin-1, which keeps every byte. */
export interface Accounts {
  passwd: string;
  group: string;
}

const NAME = 'sandbox';

/** Returns `sandbox`, with a number added if the image already has a user or a group of that name. */
export function userName({ passwd, group }: Accounts): string {
  const taken = new Set(`${passwd}\n${group}`.split('\n').map((line) => line.split(':', 1)[0]!.trim()));
  let name = NAME;
  for (let number = 2; taken.has(name); number++) name = `${NAME}${number}`;
  return name;
}

/** A look-up by id finds the first match, so the entry goes before any of the image's that has the same id. */
function withEntry(file: string, id: number, entry: string): string {
  const lines = file ? file.replace(/\n$/, '').split('\n') : [];
  const clash = lines.findIndex((line) => Number(line.split(':')[2]) === id);
  return `${lines.toSpliced(clash < 0 ? lines.length : clash, 0, entry).join('\n')}\n`;
}

export function withUser({ passwd, group }: Accounts, name: string, uid: number): Accounts {
  return {
    // git refuses to commit for a user who has no full name.
    passwd: withEntry(passwd, uid, `${name}:x:${uid}:${uid}:Sandbox:${HOME_DIRECTORY}:/bin/sh`),
    group: withEntry(group, uid, `${name}:x:${uid}:`),
  };
}
