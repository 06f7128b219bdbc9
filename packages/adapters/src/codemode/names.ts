/** Code Mode also avoids the words that ECMAScript 3 reserved, and does so after a dot too. */
const AVOIDED = new Set(
  `abstract arguments await boolean break byte case catch char class const continue debugger default delete do double
  else enum eval export extends false final finally float for function goto if implements import in instanceof int
  interface let long native new null package private protected public return short static super switch synchronized
  this throw throws transient true try typeof undefined var void volatile while with yield`.split(/\s+/),
);

/** The name under which Code Mode declares a tool to the model. */
export function declaredName(name: string): string {
  const word = name.replace(/[^\w$]/g, (character) => (/[-.\s]/.test(character) ? '_' : ''));
  if (!/^\D/.test(word)) return `_${word}`;
  return AVOIDED.has(word) ? `${word}_` : word;
}

export const isIdentifier = (name: string): boolean => /^[A-Za-z_$][\w$]*$/.test(name);
