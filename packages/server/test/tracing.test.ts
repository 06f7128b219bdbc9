// Here rather than in test/daemon, since only this package has an OpenTelemetry SDK to record with.

import { trace } from '@opentelemetry/api';
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import { createSandbox } from 'hardwall';
import { beforeEach, expect, test } from 'vitest';
import { startDaemon } from '../../../test/support/daemon.js';

const exporter = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
beforeEach(() => exporter.reset());

const tracer = trace.getTracer('app');
const tools = { lookUp: () => tracer.startSpan('query').end() };
const inApp = (work) => tracer.startActiveSpan('app', (span) => work().finally(() => span.end()));

/** Each span as the names from its root down to it, with its attributes. */
function spans() {
  const all = exporter.getFinishedSpans();
  const parentOf = (span) => all.find((other) => other.spanContext().spanId === span.parentSpanContext?.spanId);
  const path = (span) => (parentOf(span) ? `${path(parentOf(span))} > ${span.name}` : span.name);
  return Object.fromEntries(all.map((span) => [path(span), span.attributes]));
}

test("a local run and its calls are spans of the caller's trace, with no code or values", async () => {
  await using sandbox = createSandbox({ tools });
  await inApp(() => sandbox.run('await lookUp("secret"); throw new Error("secret")'));
  expect(spans()).toEqual({
    app: {},
    'app > hardwall.run': { 'hardwall.status': 'error', 'hardwall.tier': 'isolate' },
    'app > hardwall.run > hardwall.call': { 'hardwall.tool': 'lookUp' },
    'app > hardwall.run > hardwall.call > query': {},
  });
});

test('a trace goes on through the daemon, whose spans have the identity', async () => {
  await using daemon = await startDaemon();
  await using client = await daemon.client('alice', { tools });
  await inApp(() => client.run('lookUp()'));
  const alice = { 'hardwall.identity': 'alice' };
  expect(spans()).toMatchObject({
    'app > hardwall.remote > hardwall.call > query': {},
    'app > hardwall.remote > hardwall.request': { ...alice, 'hardwall.operation': 'run', 'hardwall.status': 'ok' },
    'app > hardwall.remote > hardwall.request > hardwall.run': alice,
    'app > hardwall.remote > hardwall.request > hardwall.run > hardwall.call': { ...alice, 'hardwall.tool': 'lookUp' },
  });
});
