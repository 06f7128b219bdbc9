// OpenTelemetry spans. They hold names, statuses and codes: never source, values or messages.

import { HardwallError } from '@hardwall/protocol/errors';
import { createRequire } from 'node:module';

type Api = typeof import('@opentelemetry/api');
type Attributes = Record<string, string | undefined>;
/** An OpenTelemetry context. Opaque, so that users need not have its types. */
export type TraceParent = object;

/** Where every 1.x copy of the API keeps what has been registered. */
const REGISTRY = Symbol.for('opentelemetry.js.api.1');
let loaded: Api | null | undefined;

/** The app's own copy of the API, loaded only once a provider has been registered. */
function api(): Api | undefined {
  if (!(globalThis as { [REGISTRY]?: { trace?: unknown } })[REGISTRY]?.trace) return undefined;
  if (loaded === undefined) {
    try {
      loaded = createRequire(import.meta.url)('@opentelemetry/api') as Api;
    } catch {
      loaded = null;
      process.emitWarning('Install @opentelemetry/api beside hardwall to get its spans.', 'HardwallWarning');
    }
  }
  return loaded ?? undefined;
}

export interface SpanOptions<T> {
  attributes?: Attributes;
  /** Default: the active context. */
  parent?: TraceParent | undefined;
  /** Picks the status and the tier to record from the work's value. */
  describe?: (value: T) => { status: string; tier?: string } | undefined;
}

/** Runs `work` in a span. If no provider has been registered, it only calls `work`. */
export function traced<T>(name: string, options: SpanOptions<T>, work: (span?: TraceParent) => Promise<T>): Promise<T> {
  const otel = api();
  if (!otel) return work();
  const { attributes, describe } = options;
  const parent = (options.parent as ReturnType<Api['context']['active']> | undefined) ?? otel.context.active();
  const span = otel.trace.getTracer('hardwall').startSpan(name, { attributes }, parent);
  const context = otel.trace.setSpan(parent, span);
  return otel.context.with(context, async () => {
    try {
      const value = await work(context);
      const { status, tier } = describe?.(value) ?? {};
      span.setAttributes({ 'hardwall.status': status, 'hardwall.tier': tier });
      if (status !== undefined && status !== 'ok') span.setStatus({ code: otel.SpanStatusCode.ERROR });
      return value;
    } catch (error) {
      span.setAttribute('error.type', error instanceof HardwallError ? error.code : '_OTHER');
      span.setStatus({ code: otel.SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.end();
    }
  });
}

/** The headers that carry a trace to another process. */
export function traceHeaders(span: TraceParent | undefined): Record<string, string> | undefined {
  if (!span) return undefined;
  const headers = {};
  api()?.propagation.inject(span as never, headers);
  return headers;
}

export function traceFrom(headers: Record<string, unknown> | undefined): TraceParent | undefined {
  const otel = api();
  return otel?.propagation.extract(otel.ROOT_CONTEXT, headers ?? {});
}
