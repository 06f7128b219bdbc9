/** Words that cannot name a variable in a script, a module or strict mode. After a dot they are ordinary names. */
const RESERVED_WORDS = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof var void while with yield`.split(/\s+/),
);

/** Converts a name so that it can follow a dot: `get-user` becomes `get_user`, and `2fa` becomes `_2fa`. */
export function memberIdentifier(name: string): string {
  const word = name.replace(/[^\p{ID_Continue}$]/gu, '_');
  return /^[\p{ID_Start}$_]/u.test(word) ? word : `_${word}`;
}

/** Converts a name so that it can be a global variable: `delete` becomes `delete_`. */
export function globalIdentifier(name: string): string {
  return RESERVED_WORDS.has(name) ? `${name}_` : memberIdentifier(name);
}
