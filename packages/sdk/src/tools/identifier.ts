/** Words that cannot name a variable in some kind of program. After a dot they are ordinary names. */
const RESERVED_WORDS = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof var void while with yield`.split(/\s+/),
);

/** The form of a name that can follow a dot: `get-user` gives `get_user`, and `2fa` gives `_2fa`. */
export function memberIdentifier(name: string): string {
  const word = name.replace(/[^\p{ID_Continue}$]/gu, '_');
  return /^[\p{ID_Start}$_]/u.test(word) ? word : `_${word}`;
}

/** The form of a name that can stand alone: `delete` gives `delete_`. */
export function globalIdentifier(name: string): string {
  return RESERVED_WORDS.has(name) ? `${name}_` : memberIdentifier(name);
}
