import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SYSCALLS } from '../../packages/protocol/src/syscalls.js';
import { profile } from './support.js';

const HEADER = '/usr/include/x86_64-linux-gnu/asm/unistd_64.h';
const ENOSYS = 38;

const { syscalls: rules, ...settings } = JSON.parse(profile);
const namesWith = (action) => [
  ...new Set(rules.filter((rule) => rule.action === action).flatMap((rule) => rule.names)),
];
const allowed = namesWith('SCMP_ACT_ALLOW');

test('the allowlist is short, covers both architectures, and gives a reason for each group', () => {
  expect(allowed.length).toBeLessThanOrEqual(80);
  expect(allowed.filter((name) => /sock|^(v?fork|clone3|connect|bind|send|recv|io_uring)/.test(name))).toEqual([]);
  expect(rules.filter((rule) => !rule.comment)).toEqual([]);
  expect(new Set(rules.map((rule) => rule.action))).toEqual(
    new Set(['SCMP_ACT_ALLOW', 'SCMP_ACT_KILL_PROCESS', 'SCMP_ACT_ERRNO']),
  );
  expect(settings).toEqual({
    defaultAction: 'SCMP_ACT_ERRNO',
    defaultErrnoRet: ENOSYS,
    archMap: ['SCMP_ARCH_X86_64', 'SCMP_ARCH_AARCH64'].map((architecture) => ({ architecture, subArchitectures: [] })),
  });
});

test('the probe knows each system call by the number that the kernel gives it', ({ skip }) => {
  skip(!existsSync(HEADER), "this needs x86-64 and Debian's linux-libc-dev");
  const defines = readFileSync(HEADER, 'utf8').matchAll(/^#define __NR_(\w+) (\d+)/gm);
  const numbers = Object.fromEntries(defines.map(([, name, number]) => [name, Number(number)]));
  expect(numbers).toMatchObject(Object.fromEntries(SYSCALLS));
});
