import type { TunnelStream } from '@hardwall/protocol/tunnel';
import type { Lifecycle } from '../lifecycle/lifecycle.js';

/** All that a container, or a daemon, is told of a network. None of it is secret. */
export interface NetworkAccess {
  /** Names the network, whose certificate has a file of its own. */
  id: string;
  /** The authority's certificate, in PEM. */
  certificate: string;
  /** By the name of each secret's variable. */
  placeholders: Record<string, string>;
  /** The names of the container's own loopback that bypass the proxy. */
  direct: string[];
}

/** Opens a stream to a port of the container's loopback. */
export type Dial = (port: number) => TunnelStream;

export interface OpenGateway {
  access: NetworkAccess;
  /** Gives the function that takes the connections of one command or cell. */
  serve(lifecycle: Lifecycle, dial: Dial): (connection: TunnelStream) => void;
}

/** Where a container's connections go: to the proxy, or in a daemon to the client that has the proxy. */
export type Gateway = () => Promise<OpenGateway>;

/** Options as an executor gets them. */
export type Networked<T> = T & { gateway?: Gateway | undefined };
