// Rewrites a profile's last rule, so that it names every call that no other rule does:
//   node scripts/seccomp/name-the-rest.mjs seccomp/isolate-v1.json
// The names come from the kernel's headers (Debian's linux-libc-dev), and from those that the rule already has.

import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';

// The x86-64 header is enough, because ARM64's system calls are a subset of those that it lists.
const HEADER = '/usr/include/x86_64-linux-gnu/asm/unistd_64.h';

const [file] = process.argv.slice(2);
if (!file) {
  console.error('Usage: node scripts/seccomp/name-the-rest.mjs PROFILE');
  process.exit(2);
}

/** @type {{ syscalls: { names: string[] }[] }} */
const profile = JSON.parse(readFileSync(file, 'utf8'));
const rest = profile.syscalls.at(-1);
if (!rest) throw new Error(`${file} has no rules.`);
const ruled = new Set(profile.syscalls.slice(0, -1).flatMap((rule) => rule.names));
const known = [...readFileSync(HEADER, 'utf8').matchAll(/^#define __NR_(\w+) /gm)].flatMap((match) => match[1] ?? []);
rest.names = [...new Set([...rest.names, ...known])].filter((name) => !ruled.has(name)).sort();
writeFileSync(file, await format(JSON.stringify(profile), { ...(await resolveConfig(file)), filepath: file }));
