// A static x86-64 program that makes raw system calls, put together here so that the tests need no compiler.

const u32 = (value) => [...new Uint8Array(Uint32Array.of(value).buffer)];

/** mov eax, edi, esi, edx; xor r10d, r8d, r9d; syscall */
const call = ([number, a = 0, b = 0, c = 0]) =>
  [
    0xb8,
    u32(number),
    0xbf,
    u32(a),
    0xbe,
    u32(b),
    0xba,
    u32(c),
    0x45,
    0x31,
    0xd2,
    0x45,
    0x31,
    0xc0,
    0x45,
    0x31,
    0xc9,
    0x0f,
    0x05,
  ].flat();

/** neg eax; push rax; write(1, rsp, 1) */
const printErrno = [0xf7, 0xd8, 0x50, 0xb8, u32(1), 0xbf, u32(1), 0x48, 0x89, 0xe6, 0xba, u32(1), 0x0f, 0x05].flat();

const EXIT_GROUP = 231;
const BASE = 0x400000;
const HEADERS = 120;

/** Makes each call, given as `[number, ...arguments]`, and writes its errno as one byte. */
export function probe(calls) {
  const code = [...calls.flatMap((one) => [...call(one), ...printErrno]), ...call([EXIT_GROUP])];
  const size = HEADERS + code.length;
  const words = (...values) => values.flatMap(u32);
  return Buffer.from([
    // The ELF header of a 64-bit executable with one segment, then that segment: the whole file, read and run.
    ...words(0x464c457f, 0x010102, 0, 0, 0x3e0002, 1, BASE + HEADERS, 0, 64, 0, 0, 0, 0, 0x380040, 1, 0),
    ...words(1, 5, 0, 0, BASE, 0, BASE, 0, size, 0, size, 0, 0x1000, 0),
    ...code,
  ]);
}
