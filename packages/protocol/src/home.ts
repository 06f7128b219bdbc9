import { homedir } from 'node:os';

/** The user's home folder. A service's user may have none, and then gets the path that Debian gives to such users. */
export function homeFolder(): string {
  try {
    return homedir();
  } catch {
    return '/nonexistent';
  }
}
