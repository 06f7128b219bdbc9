// A static x86-64 program that makes raw system calls, put together here so that no compiler is needed.

import { SYSCALLS } from './syscalls.js';

/** A call's name or number, and up to three arguments. A string is passed by its address. */
export type Call = [call: string | number, ...args: (number | string)[]];

const BASE = 0x400000;
const HEADERS = 120;
const SIGSYS = 31;
const SA_RESTORER = 0x4000000;
/** The exit code of a program whose SIGSYS handler ran. */
const HANDLED = 42;

const words = (...values: number[]): number[] => [...new Uint8Array(Uint32Array.from(values).buffer)];
const hex = (text: string): number[] => [...Buffer.from(text, 'hex')];

/** mov eax, edi, esi, edx, r10d; xor r8d, r9d; syscall */
function syscall(call: string | number, [a = 0, b = 0, c = 0, d = 0]: number[]): number[] {
  const number = typeof call === 'number' ? call : SYSCALLS.get(call);
  if (number === undefined) throw new Error(`x86-64 has no system call named ${call}`);
  const moves = Object.entries({ b8: number, bf: a, be: b, ba: c, '41ba': d });
  return [...moves.flatMap(([opcode, value]) => [...hex(opcode), ...words(value)]), ...hex('4531c04531c90f05')];
}

/** neg eax; push rax; write(1, rsp, 1) */
const PRINT_ERRNO = hex('f7d850b801000000bf010000004889e6ba010000000f05');

/** It installs a SIGSYS handler, then makes each call and writes its errno as one byte. */
export function assemble(calls: Call[]): Buffer {
  const data: number[] = [];
  const place = (bytes: number[]): number => BASE + HEADERS + data.push(...bytes) - bytes.length;
  const address = (arg: number | string): number =>
    typeof arg === 'number' ? arg : place([...Buffer.from(`${arg}\0`)]);

  const handler = place(syscall('exit_group', [HANDLED]));
  const action = place(words(handler, 0, SA_RESTORER, 0, handler, 0, 0, 0));
  const code = [
    ...syscall('rt_sigaction', [SIGSYS, action, 0, 8]),
    ...calls.flatMap(([call, ...args]) => [...syscall(call, args.map(address)), ...PRINT_ERRNO]),
    ...syscall('exit_group', []),
  ];
  const entry = BASE + HEADERS + data.length;
  const size = HEADERS + data.length + code.length;
  return Buffer.from([
    // The ELF header of a 64-bit executable with one segment, then that segment: the whole file, read and run.
    ...words(0x464c457f, 0x010102, 0, 0, 0x3e0002, 1, entry, 0, 64, 0, 0, 0, 0, 0x380040, 1, 0),
    ...words(1, 5, 0, 0, BASE, 0, BASE, 0, size, 0, size, 0, 0x1000, 0),
    ...data,
    ...code,
  ]);
}
