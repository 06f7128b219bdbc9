// Converting an ES module to CommonJS changes the text of each function that uses an import or an export. This maps
// such a function's text back to what was written.

import type { Node } from 'acorn';
import { simple } from 'acorn-walk';
import { parse } from './parse.js';
import { SourceError } from './source-error.js';

/** Returns the text of each function, method and class, as `toString` gives it. */
function functionTexts(code: string): string[] {
  const tree = parse(code, 'module');
  if (tree instanceof SourceError) return [];
  const texts: string[] = [];
  const note = ({ start, end }: Node): number => texts.push(code.slice(start, end));
  simple(tree, {
    Function: note,
    Class: note,
    Property: (node) => (node.method || node.kind !== 'init') && note(node),
    MethodDefinition: (node) =>
      texts.push(
        code
          .slice(node.start, node.end)
          .slice(node.static ? 'static'.length : 0)
          .trimStart(),
      ),
  });
  return texts;
}

/** Returns a function that looks up a converted function's original text. It parses nothing until it is first used. */
export function originalTextFinder(original: string, converted: string): (text: string) => string | undefined {
  let originals: Map<string, string> | undefined;
  return (text) => {
    if (!originals) {
      if (!converted.includes(text)) return undefined;
      const before = functionTexts(original);
      // The conversion keeps the functions in order, and adds its own helpers only in front of them.
      const after = functionTexts(converted).slice(-before.length);
      originals = new Map(before.map((written, index) => [after[index]!, written]));
    }
    return originals.get(text);
  };
}
