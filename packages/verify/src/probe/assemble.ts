// Assembles a static x86-64 executable that makes raw system calls. Doing so here means that no compiler is needed.

import { SYSCALLS } from './syscalls.js';

/** A system call's name or number, followed by up to three arguments. A string is passed as a pointer. */
export type Call = [call: string | number, ...args: (number | string)[]];

const BASE = 0x400000;
const HEADERS = 120;
const SIGSYS = 31;
const SA_RESTORER = 0x4000000;
/** The exit code of a program whose SIGSYS handler ran. */
const HANDLER_EXIT_CODE = 42;

const words = (...values: number[]): number[] => [...new Uint8Array(Uint32Array.from(values).buffer)];
const hex = (text: string): number[] => [...Buffer.from(text, 'hex')];

/** Returns machine code that loads eax, edi, esi, edx and r10d, zeroes r8d and r9d, and executes `syscall`. */
function syscall(call: string | number, [a = 0, b = 0, c = 0, d = 0]: number[]): number[] {
  const number = typeof call === 'number' ? call : SYSCALLS.get(call);
  if (number === undefined) throw new Error(`x86-64 has no system call named ${call}`);
  const moves = Object.entries({ b8: number, bf: a, be: b, ba: c, '41ba': d });
  return [...moves.flatMap(([opcode, value]) => [...hex(opcode), ...words(value)]), ...hex('4531c04531c90f05')];
}

/** Machine code that prints the last call's errno as one byte: `neg eax; push rax; write(1, rsp, 1)`. */
const PRINT_ERRNO = hex('f7d850b801000000bf010000004889e6ba010000000f05');

/** Returns an executable that installs a SIGSYS handler, then makes each call and prints its errno as one byte. */
export function assemble(calls: Call[]): Buffer {
  const data: number[] = [];
  const addData = (bytes: number[]): number => BASE + HEADERS + data.push(...bytes) - bytes.length;
  const address = (arg: number | string): number =>
    typeof arg === 'number' ? arg : addData([...Buffer.from(`${arg}\0`)]);

  const handler = addData(syscall('exit_group', [HANDLER_EXIT_CODE]));
  const action = addData(words(handler, 0, SA_RESTORER, 0, handler, 0, 0, 0));
  const code = [
    ...syscall('rt_sigaction', [SIGSYS, action, 0, 8]),
    ...calls.flatMap(([call, ...args]) => [...syscall(call, args.map(address)), ...PRINT_ERRNO]),
    ...syscall('exit_group', []),
  ];
  const entry = BASE + HEADERS + data.length;
  const size = HEADERS + data.length + code.length;
  return Buffer.from([
    // First comes the ELF header of a 64-bit executable. Then comes the header of its only segment, which maps the
    // whole file as readable and executable.
    ...words(0x464c457f, 0x010102, 0, 0, 0x3e0002, 1, entry, 0, 64, 0, 0, 0, 0, 0x380040, 1, 0),
    ...words(1, 5, 0, 0, BASE, 0, BASE, 0, size, 0, size, 0, 0x1000, 0),
    ...data,
    ...code,
  ]);
}
