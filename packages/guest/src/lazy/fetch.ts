import type { FetchReply, FetchRequest } from '@hardwall/protocol/fetch';
import type { Library } from '../library.js';
import { hasBody } from '../stdlib/fetch/body.js';
import { Headers } from '../stdlib/fetch/headers.js';
import { givenSignal, Request, type RequestInit } from '../stdlib/fetch/request.js';
import { receivedResponse, Response } from '../stdlib/fetch/response.js';
import { loadPart } from '../stdlib/parts.js';

export default ((host) => {
  async function fetch(input: unknown, init?: RequestInit): Promise<Response> {
    const request = new Request(input, init);
    const message: FetchRequest = {
      url: request.url,
      method: request.method,
      headers: [...request.headers],
      body: hasBody(request) ? await request.bytes() : null,
      redirect: request.redirect as FetchRequest['redirect'],
    };
    const signal = givenSignal(request);
    signal?.throwIfAborted();

    const { reply, cancel } = host.request('fetch', [message]);
    if (!signal) return receivedResponse((await reply) as FetchReply);

    const aborted = Promise.withResolvers<never>();
    const unsubscribe = loadPart('events').whenAborted(signal, () => {
      aborted.reject(signal.reason);
      cancel();
    });
    try {
      return receivedResponse((await Promise.race([aborted.promise, reply])) as FetchReply);
    } finally {
      unsubscribe();
    }
  }

  return { fetch, Headers, Request, Response };
}) satisfies Library<object>;
