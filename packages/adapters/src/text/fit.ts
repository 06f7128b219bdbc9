import type { JsonData } from './json-data.js';

/**
 * Shortens text to at most `maxChars` by cutting out its middle. The end is kept because errors usually appear there.
 */
export function fitText(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const note = (count: number): string => ` … ${count} characters cut … `;
  const kept = Math.max(0, maxChars - note(text.length).length);
  const tail = Math.floor(kept / 3);
  const fitted = text.slice(0, kept - tail) + note(text.length - kept) + text.slice(text.length - tail);
  return fitted.slice(0, maxChars).toWellFormed();
}

/** Joins the sections within `maxChars`. Short sections are kept whole, and the long ones share the remaining space. */
export function fitSections(sections: string[], maxChars: number, separator = '\n\n'): string {
  let room = maxChars - separator.length * sections.length;
  const [share = Infinity] = sections
    .map(({ length }) => length)
    .sort((a, b) => a - b)
    .flatMap((length, index) => {
      const even = Math.floor(room / (sections.length - index));
      room -= Math.min(length, even);
      return length > even ? [even] : [];
    });
  // With very many sections, it is better to drop the middle ones than to leave each too short to read.
  const length = Math.max(share, Math.min(200, Math.floor(maxChars / 10)));
  return fitText(sections.map((section) => fitText(section, length)).join(separator), maxChars);
}

/**
 * Returns a shortened copy of the data. The higher `detail` is, the more of each string, array and object is kept. It
 * returns undefined as soon as it is clear that the copy cannot fit in `maxChars`.
 */
function abridge(root: JsonData, detail: number, maxChars: number): JsonData | undefined {
  const chars = Math.max(detail, 48);
  const items = Math.ceil(detail / 8);
  const keys = Math.max(items, Math.min(detail, 32));
  let room = maxChars;

  function visit(value: JsonData, depth: number): JsonData {
    if (--room < 0) return null;
    if (typeof value === 'string') {
      room -= Math.min(value.length, chars);
      return fitText(value, chars);
    }
    if (typeof value !== 'object' || value === null) return value;
    if (depth > detail) return '… cut';
    if (Array.isArray(value)) {
      const shown = value.slice(0, items).map((item) => visit(item, depth + 1));
      return value.length > items ? [...shown, `… ${value.length - items} more items`] : shown;
    }
    const names = Object.keys(value);
    const shown = names.slice(0, keys).map((name) => [fitText(name, chars), visit(value[name] ?? null, depth + 1)]);
    return Object.fromEntries(names.length > keys ? [...shown, ['…', `${names.length - keys} more keys`]] : shown);
  }

  const copy = visit(root, 0);
  return room < 0 ? undefined : copy;
}

/**
 * Returns valid JSON of at most `maxChars`. Long strings, arrays and objects are cut evenly, with a note of how much.
 */
export function fitJson(data: JsonData, maxChars: number): { json: string; cut: boolean } {
  const whole = JSON.stringify(data);
  if (whole.length <= maxChars) return { json: whole, cut: false };

  let best = '"… cut"';
  // Binary search for the highest level of detail that fits.
  for (let low = 1, high = maxChars * 8; low <= high;) {
    const detail = Math.floor((low + high) / 2);
    const json: string | undefined = JSON.stringify(abridge(data, detail, maxChars));
    if (json !== undefined && json.length <= maxChars) [best, low] = [json, detail + 1];
    else high = detail - 1;
  }
  return { json: best, cut: true };
}
