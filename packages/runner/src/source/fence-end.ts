// Finds the fence that closes a block of code, which is the first one that is not inside a comment, a string or a
// template literal.

import { tokenizer, tokTypes, type Token } from 'acorn';

/**
 * `fences` gives the offset in `code` of each line that could close the block, in order. This returns one of them, or
 * Infinity if the block has no closing fence, or undefined if the code is too broken to tell.
 */
export function findClosingFence(code: string, fences: Iterable<number>): number | undefined {
  const tokens = tokenizer(code, { ecmaVersion: 'latest' });
  let previous: Token | undefined;
  let token: Token | undefined;
  let endedTemplate = false;
  try {
    for (const fence of fences) {
      while (!token || (token.end <= fence && token.type !== tokTypes.eof)) {
        previous = token;
        token = tokens.getToken();
      }
      if (token.start !== fence) continue;
      if (previous?.type !== tokTypes.template && token.type !== tokTypes.template) return fence;
      endedTemplate ||= token.type === tokTypes.backQuote;
    }
  } catch {
    return undefined;
  }
  // A template that was left open by mistake seems to be ended by the real closing fence.
  return endedTemplate ? undefined : Infinity;
}
