/**
 * The words that Code Mode does not use as tool names, even after a dot. They include those that ECMAScript 3 reserved.
 */
const RESERVED_WORDS = new Set(
  `abstract arguments await boolean break byte case catch char class const continue debugger default delete do double
  else enum eval export extends false final finally float for function goto if implements import in instanceof int
  interface let long native new null package private protected public return short static super switch synchronized
  this throw throws transient true try typeof undefined var void volatile while with yield`.split(/\s+/),
);

/** Returns the name under which Code Mode declares a tool to the model. */
export function declaredName(name: string): string {
  const word = name.replace(/[^\w$]/g, (character) => (/[-.\s]/.test(character) ? '_' : ''));
  if (!/^\D/.test(word)) return `_${word}`;
  return RESERVED_WORDS.has(word) ? `${word}_` : word;
}

export const isIdentifier = (name: string): boolean => /^[A-Za-z_$][\w$]*$/.test(name);
