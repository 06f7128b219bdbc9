import type { Optional } from '../options/callbacks.js';

/** What a container may reach, through an HTTP proxy in your process. */
export interface NetworkOptions {
  /** Exact origins, such as `https://api.github.com`. With `methods`, an origin takes only those. */
  allow: readonly (string | { origin: string; methods?: readonly string[] | undefined })[];
  /** Each name becomes a variable that holds a placeholder. In request headers to `origins`, it is swapped for `value`. */
  secrets?: Record<string, { value: string; origins: readonly string[] }> | undefined;
  /** Answers each allowed request in place of the network. The request holds the secrets' values. */
  fetch?: ((request: Request) => Response | Promise<Response>) | undefined;
  /** These apply to each command or cell. Its requests also count against `limits.toolCalls`. */
  limits?:
    | Optional<{
        /** What it sends and receives in all. Default 4 GiB. */
        bytes: number;
        /** Connections that are open at once. Default 128, and at most 256. */
        connections: number;
      }>
    | undefined;
}

/** A listener on your loopback that leads to a port in a workspace. */
export interface ForwardedPort extends AsyncDisposable {
  /** Such as `http://127.0.0.1:41234`. */
  readonly url: string;
  /** The port on your side. */
  readonly port: number;
  /** Stops listening, and ends its connections. */
  close(): Promise<void>;
}
