import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';

/** A package's own files, relative to its folder. Links, hidden files and its dependencies are left out. */
export function filesIn(root: string, folder = ''): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    const path = posix.join(folder, entry.name);
    return entry.isDirectory() ? filesIn(root, path) : entry.isFile() ? [path] : [];
  });
}
