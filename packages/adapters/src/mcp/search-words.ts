// Turns a tool's text and a query into the terms that are compared.
import { stemmer } from 'stemmer';

const STOP_WORDS = new Set(
  'a an and are as at be by can do for from how i in is it my of on or that the this to what which with'.split(' '),
);

/** Each line has words that people use for the same thing. A tool's author picks one, and a model may ask by another. */
const SYNONYMS = [
  'create add new make open remember',
  'get read fetch show view load',
  'list show',
  'update edit change modify set rename',
  'delete remove erase forget',
  'search find lookup query recall',
  'write save store',
  'memory remember recall forget',
  'fact observation note',
  'directory folder',
  'repository repo',
  'issue ticket bug',
  'organization org',
].map((line) => line.split(' ').map((word) => stemmer(word)));

const ABBREVIATIONS = new Map([
  ['pr', ['pull', 'request']],
  ['prs', ['pull', 'request']],
]);

/** Splits text into words, also at camel case, and gives the stems of those that carry meaning. */
export function termsOf(text: string): string[] {
  const words =
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .flatMap((word) => ABBREVIATIONS.get(word) ?? word)
    .flatMap((word) => (STOP_WORDS.has(word) ? [] : stemmer(word)));
}

export const synonymsOf = (term: string): string[] =>
  SYNONYMS.flatMap((group) => (group.includes(term) ? group.filter((other) => other !== term) : []));
