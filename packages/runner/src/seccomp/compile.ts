// Compiles a seccomp profile in Docker's format to the classic BPF that the kernel takes.

import { syscallsOf } from '@hardwall/protocol/syscalls';

export interface Condition {
  index: number;
  op: string;
  /** For SCMP_CMP_MASKED_EQ this is the mask, and `valueTwo` is what the masked argument must equal. */
  value: number;
  valueTwo?: number;
}

export interface Rule {
  names: string[];
  action: string;
  errnoRet?: number;
  /** The rule applies only if all of these hold. */
  args?: Condition[];
}

/** The first rule that matches a call decides it. Docker's `includes` and `excludes` are not supported. */
export interface Profile {
  defaultAction: string;
  defaultErrnoRet?: number;
  syscalls: Rule[];
}

/** A jump is the number of instructions to skip. */
type Instruction = [code: number, operand: number, ifTrue?: number, ifFalse?: number];

export const INSTRUCTION_BYTES = 8;
const [LOAD, AND, IF_EQUAL, IF_ABOVE, IF_AT_LEAST, RETURN] = [0x20, 0x54, 0x15, 0x25, 0x35, 0x06];
/** Offsets in the kernel's `seccomp_data`. */
const [NUMBER, ARCHITECTURE, ARGUMENTS] = [0, 4, 16];
const AUDIT_ARCHITECTURES: Record<string, number> = { x64: 0xc000003e, arm64: 0xc00000b7 };
/** Calls of the x32 ABI have the architecture of x86-64, and numbers from here on. */
const FIRST_X32_CALL = 0x40000000;
const EPERM = 1;
const KILL_PROCESS = 0x80000000;

/** Each comparison is a jump, or the opposite of one. */
const COMPARISONS: Record<string, [jump: number, opposite: boolean]> = {
  SCMP_CMP_EQ: [IF_EQUAL, false],
  SCMP_CMP_MASKED_EQ: [IF_EQUAL, false],
  SCMP_CMP_NE: [IF_EQUAL, true],
  SCMP_CMP_GT: [IF_ABOVE, false],
  SCMP_CMP_LE: [IF_ABOVE, true],
  SCMP_CMP_GE: [IF_AT_LEAST, false],
  SCMP_CMP_LT: [IF_AT_LEAST, true],
};

function verdict(action: string, errno = EPERM): Instruction {
  if (action === 'SCMP_ACT_ALLOW') return [RETURN, 0x7fff0000];
  if (action === 'SCMP_ACT_ERRNO') return [RETURN, 0x50000 | errno];
  if (action === 'SCMP_ACT_KILL_PROCESS') return [RETURN, KILL_PROCESS];
  throw new Error(`the seccomp action ${action} is not supported`);
}

const halves = (value: number): [high: number, low: number] => [Math.floor(value / 2 ** 32), value >>> 0];

/** Goes on to the next instruction if the condition holds, and otherwise skips `rest` of them. BPF has only 32 bits. */
function compare({ index, op, value, valueTwo = 0 }: Condition, rest: number): Instruction[] {
  if (!COMPARISONS[op]) throw new Error(`the seccomp comparison ${op} is not supported`);
  if (![value, valueTwo].every((number) => Number.isSafeInteger(number) && number >= 0))
    throw new Error(`a seccomp condition needs whole numbers from 0 to 2^53, and has ${value} and ${valueTwo}`);
  const [jump, opposite] = COMPARISONS[op];
  const [yes, no] = opposite ? [rest, 0] : [0, rest];
  const masked = op === 'SCMP_CMP_MASKED_EQ';
  const [high, low] = halves(masked ? valueTwo : value);
  const [highMask, lowMask] = masked ? halves(value) : [0xffffffff, 0xffffffff];
  const offset = ARGUMENTS + 8 * index;
  return [
    [LOAD, offset + 4],
    [AND, highMask],
    [IF_ABOVE, high, 4 + (jump === IF_EQUAL ? no : yes), 0],
    [IF_EQUAL, high, 0, 3 + no],
    [LOAD, offset],
    [AND, lowMask],
    [jump, low, yes, no],
  ];
}

/** What follows a match of the call's number. If a condition fails, the number is loaded again for the next rule. */
function ruleBody({ action, errnoRet, args = [], ...others }: Rule): Instruction[] {
  if ('includes' in others || 'excludes' in others) throw new Error('a seccomp rule has `includes` or `excludes`');
  const body = args.reduceRight(
    (rest, condition) => [...compare(condition, rest.length), ...rest],
    [verdict(action, errnoRet)],
  );
  return args.length > 0 ? [...body, [LOAD, NUMBER]] : body;
}

/** `arch` is as in `process.arch`. A call of any other ABI kills, and names that this one lacks are skipped. */
export function compileProfile({ defaultAction, defaultErrnoRet, syscalls }: Profile, arch: string): Buffer {
  if (!AUDIT_ARCHITECTURES[arch]) throw new Error(`there is no table of system calls for ${arch}`);
  const program: Instruction[] = [
    [LOAD, ARCHITECTURE],
    [IF_EQUAL, AUDIT_ARCHITECTURES[arch], 0, 2],
    [LOAD, NUMBER],
    [IF_AT_LEAST, FIRST_X32_CALL, 0, 1],
    [RETURN, KILL_PROCESS],
  ];
  for (const rule of syscalls) {
    const body = ruleBody(rule);
    for (const name of rule.names) {
      const number = syscallsOf(arch).get(name);
      if (number !== undefined) program.push([IF_EQUAL, number, 0, body.length], ...body);
    }
  }
  program.push(verdict(defaultAction, defaultErrnoRet));

  const bytes = Buffer.alloc(program.length * INSTRUCTION_BYTES);
  for (const [index, [code, operand, ifTrue = 0, ifFalse = 0]] of program.entries()) {
    const at = index * INSTRUCTION_BYTES;
    bytes.writeUInt16LE(code, at);
    bytes.writeUInt8(ifTrue, at + 2);
    bytes.writeUInt8(ifFalse, at + 3);
    bytes.writeUInt32LE(operand, at + 4);
  }
  return bytes;
}
