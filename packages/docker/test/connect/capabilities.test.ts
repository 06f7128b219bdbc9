import { expect, test } from 'vitest';
import { checkCapabilities } from '../../src/connect/capabilities.js';

const able = {
  OSType: 'linux',
  MemoryLimit: true,
  SwapLimit: true,
  PidsLimit: true,
  CpuCfsQuota: true,
  SecurityOptions: ['name=seccomp,profile=builtin', 'name=rootless'],
  Runtimes: { runc: {} },
};

test('an engine that enforces every limit is accepted', () => {
  expect(() => checkCapabilities(able, 'runc')).not.toThrow();
});

test.for([
  [{ MemoryLimit: false }, /^LIMIT_UNENFORCEABLE: .* a memory limit\./],
  [{ SwapLimit: false }, /^LIMIT_UNENFORCEABLE: .* a swap limit\./],
  [{ PidsLimit: false, CpuCfsQuota: undefined }, /^LIMIT_UNENFORCEABLE: .* a process limit, a CPU limit\./],
  [{ SecurityOptions: null }, /^LIMIT_UNENFORCEABLE: .* a seccomp profile\./],
  [{ OSType: 'windows' }, /^DOCKER_UNAVAILABLE: .* Linux containers/],
])('an engine with %j is refused', ([change, message]) => {
  expect(() => checkCapabilities({ ...able, ...change }, undefined)).toThrow(message);
});
