// Makes the executables that packages/runner/launcher and packages/runner/tool-client describe.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

/** ELF's number for each architecture. */
const MACHINES = { x64: 62, arm64: 183 };
const ADDRESS = 0x400000;
const HEADER_BYTES = 64;
const SEGMENT_HEADER_BYTES = 56;
const PT_LOAD = 1;
const PT_GNU_STACK = 0x6474e551;
const [READ, WRITE, EXECUTE] = [4, 2, 1];

/**
 * Returns the bytes that stand beside the instructions of a listing.
 * @param {string} listing
 */
export const machineCode = (listing) =>
  Buffer.from((listing.match(/(?<=[#/] = )[0-9a-f ]+$/gm) ?? []).join('').replaceAll(' ', ''), 'hex');

/**
 * Writes each value as a little-endian integer of this many bytes.
 * @type {(bytes: number, ...values: number[]) => Buffer}
 */
const integers = (bytes, ...values) =>
  Buffer.concat(values.map((value) => Buffer.from(value.toString(16).padStart(2 * bytes, '0'), 'hex').reverse()));

/**
 * Wraps code as a static 64-bit ELF executable, with one read-only segment and a stack that is not executable.
 * @param {number} machine
 * @param {Buffer} code
 */
function executable(machine, code) {
  const start = HEADER_BYTES + 2 * SEGMENT_HEADER_BYTES;
  const size = start + code.length;
  return Buffer.concat([
    Buffer.from('\x7fELF\x02\x01\x01'.padEnd(16, '\0')),
    integers(2, 2, machine), // An executable, and its architecture.
    integers(4, 1), // The version of ELF.
    integers(8, ADDRESS + start, HEADER_BYTES, 0), // The entry point, and where the segments and sections are listed.
    integers(4, 0), // No flags.
    integers(2, HEADER_BYTES, SEGMENT_HEADER_BYTES, 2, 0, 0, 0), // Two segments, and no sections.
    integers(4, PT_LOAD, READ | EXECUTE),
    integers(8, 0, ADDRESS, ADDRESS, size, size, 0x10000), // The whole file, aligned for the largest page size.
    integers(4, PT_GNU_STACK, READ | WRITE),
    integers(8, 0, 0, 0, 0, 0, 0),
    code,
  ]);
}

export const PROGRAMS = ['launcher', 'tool-client'];

export function writeExecutables() {
  for (const program of PROGRAMS) {
    mkdirSync(`dist/${program}`, { recursive: true });
    for (const [arch, machine] of Object.entries(MACHINES)) {
      const code = machineCode(readFileSync(`packages/runner/${program}/${arch}.s`, 'utf8'));
      writeFileSync(`dist/${program}/${arch}`, executable(machine, code));
    }
  }
}
