import type { Library } from '../library.js';
import { LineReader, type Answer } from '../stdlib/node/lines.js';

type Arguments = ConstructorParameters<typeof LineReader>;
type QuestionOptions = { signal?: AbortSignal };

class Interface extends LineReader {
  question(query: string, second: QuestionOptions | Answer, third?: Answer): void {
    if (typeof second === 'function') this.ask(query, undefined, second);
    else this.ask(query, second?.signal, third!);
  }
}

class PromisesInterface extends LineReader {
  question(query: string, options?: QuestionOptions): Promise<string> {
    return new Promise((resolve, reject) => this.ask(query, options?.signal, resolve, reject));
  }
}

/** Logs are not a terminal, so there is no cursor to move and nothing to erase. */
function withoutTerminal(...args: unknown[]): boolean {
  const callback = args.at(-1);
  if (typeof callback === 'function') process.nextTick(callback, null);
  return true;
}

const promises = {
  Interface: PromisesInterface,
  createInterface: (...args: Arguments) => new PromisesInterface(...args),
};

const readline = {
  Interface,
  createInterface: (...args: Arguments) => new Interface(...args),
  clearLine: withoutTerminal,
  clearScreenDown: withoutTerminal,
  cursorTo: withoutTerminal,
  moveCursor: withoutTerminal,
  emitKeypressEvents: withoutTerminal,
  promises,
};

export default (() => ({ readline, promises })) satisfies Library<object>;
