import type { Library } from '../library.js';
import { unavailableMembers } from '../stdlib/node/errors.js';

type Name = string | symbol;
type Subscriber = (message: unknown, name: Name) => void;

class Channel {
  readonly name: Name;
  #subscribers: Subscriber[] = [];

  constructor(name: Name) {
    this.name = name;
  }

  get hasSubscribers(): boolean {
    return this.#subscribers.length > 0;
  }

  subscribe(subscriber: Subscriber): void {
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  unsubscribe(subscriber: Subscriber): boolean {
    const at = this.#subscribers.indexOf(subscriber);
    if (at >= 0) this.#subscribers = this.#subscribers.toSpliced(at, 1);
    return at >= 0;
  }

  publish(message: unknown): void {
    for (const subscriber of this.#subscribers) subscriber(message, this.name);
  }
}

const channels = new Map<Name, Channel>();
const channel = (name: Name): Channel => channels.get(name) ?? channels.set(name, new Channel(name)).get(name)!;

const diagnostics = {
  Channel,
  channel,
  hasSubscribers: (name: Name) => channel(name).hasSubscribers,
  subscribe: (name: Name, subscriber: Subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (name: Name, subscriber: Subscriber) => channel(name).unsubscribe(subscriber),
  ...unavailableMembers('diagnostics_channel', 'tracingChannel', 'Use channel().'),
};

/** Packages such as cheerio make channels as they load, so this module has to work. */
export default (() => ({ diagnostics })) satisfies Library<object>;
