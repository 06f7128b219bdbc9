// Assembles a static executable that makes raw system calls. Doing so here means that no compiler is needed.

import { syscallsOf } from '@hardwall/protocol/syscalls';

/** A system call's name or number, followed by up to four arguments. A string is passed as a pointer. */
export type Call = [call: string | number, ...args: (number | string)[]];

const BASE = 0x400000;
const HEADERS = 120;
const SIGSYS = 31;
const SA_RESTORER = 0x4000000;
/** The exit code of a program whose SIGSYS handler ran. */
const HANDLER_EXIT_CODE = 42;

const words = (...values: number[]): number[] => [...new Uint8Array(Uint32Array.from(values).buffer)];
const hex = (text: string): number[] => [...Buffer.from(text, 'hex')];

interface Processor {
  /** ELF's number for it. */
  machine: number;
  /** Returns machine code that makes a system call with these four arguments, and zero for the other two. */
  syscall(number: number, args: number[]): number[];
  /** Machine code that prints the last call's errno as one byte. */
  printErrno: number[];
}

const X64: Processor = {
  machine: 62,
  // Loads eax, edi, esi, edx and r10d, zeroes r8d and r9d, and executes `syscall`.
  syscall(number, [a = 0, b = 0, c = 0, d = 0]) {
    const moves = Object.entries({ b8: number, bf: a, be: b, ba: c, '41ba': d });
    return [...moves.flatMap(([opcode, value]) => [...hex(opcode), ...words(value)]), ...hex('4531c04531c90f05')];
  },
  // neg eax; push rax; write(1, rsp, 1)
  printErrno: hex('f7d850b801000000bf010000004889e6ba010000000f05'),
};

const SVC = 0xd4000001;
/** `movz` sets the low half of a 32-bit register, and `movk` its high half. */
const load = (register: number, value: number): number[] =>
  words(0x52800000 | ((value & 0xffff) << 5) | register, 0x72a00000 | ((value >>> 16) << 5) | register);

const ARM64: Processor = {
  machine: 183,
  syscall: (number, args) => [
    ...load(8, number),
    ...[0, 1, 2, 3, 4, 5].flatMap((register) => load(register, args[register] ?? 0)),
    ...words(SVC),
  ],
  // neg w0, w0; str x0, [sp, -16]!; mov x1, sp; write(1, x1, 1)
  printErrno: [
    ...words(0x4b0003e0, 0xf81f0fe0, 0x910003e1),
    ...load(8, 64),
    ...load(0, 1),
    ...load(2, 1),
    ...words(SVC),
  ],
};

/** Returns an executable that installs a SIGSYS handler, then makes each call and prints its errno as one byte. */
export function assemble(architecture: string, calls: Call[]): Buffer {
  const processor = architecture === 'arm64' ? ARM64 : X64;
  function syscall(call: string | number, args: number[]): number[] {
    const number = typeof call === 'number' ? call : syscallsOf(architecture).get(call);
    if (number === undefined) throw new Error(`${architecture} has no system call named ${call}`);
    return processor.syscall(number, args);
  }
  const data: number[] = [];
  const addData = (bytes: number[]): number => BASE + HEADERS + data.push(...bytes) - bytes.length;
  const address = (arg: number | string): number =>
    typeof arg === 'number' ? arg : addData([...Buffer.from(`${arg}\0`)]);

  const handler = addData(syscall('exit_group', [HANDLER_EXIT_CODE]));
  const action = addData(words(handler, 0, SA_RESTORER, 0, handler, 0, 0, 0));
  const code = [
    ...syscall('rt_sigaction', [SIGSYS, action, 0, 8]),
    ...calls.flatMap(([call, ...args]) => [...syscall(call, args.map(address)), ...processor.printErrno]),
    ...syscall('exit_group', []),
  ];
  // ARM64's instructions must be aligned.
  while (data.length % 4 > 0) data.push(0);
  const entry = BASE + HEADERS + data.length;
  const size = HEADERS + data.length + code.length;
  return Buffer.from([
    // First comes the ELF header of a 64-bit executable. Then comes the header of its only segment, which maps the
    // whole file as readable and executable.
    ...words(0x464c457f, 0x010102, 0, 0, (processor.machine << 16) | 2, 1, entry, 0, 64, 0, 0, 0, 0, 0x380040, 1, 0),
    ...words(1, 5, 0, 0, BASE, 0, BASE, 0, size, 0, size, 0, 0x10000, 0),
    ...data,
    ...code,
  ]);
}
