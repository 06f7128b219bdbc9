import { z } from 'zod';
import { originProblem } from '../fetch/option.js';
import { options } from '../options/parse.js';
import { callback, integer } from '../options/schemas.js';
import { NETWORK_VARIABLES } from './environment.js';

const MAX_SECRET_BYTES = 8192;

const origin = z
  .string()
  .superRefine((entry, context) => {
    const problem = originProblem(entry);
    if (problem) context.addIssue({ code: 'custom', message: `"${entry}" is not an origin: ${problem}` });
  })
  .transform((entry) => new URL(entry).origin);
const method = z
  .string()
  .regex(/^[a-z-]+$/i, 'expected a method, such as GET')
  .toUpperCase();
const rule = z.preprocess(
  (entry) => (typeof entry === 'string' ? { origin: entry } : entry),
  options({ origin, methods: z.array(method) }).required({ origin: true }),
);

const secretName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "expected a variable's name, such as API_TOKEN")
  .refine((name) => !NETWORK_VARIABLES.has(name), 'the proxy sets this variable itself');
// No message here may quote the value. It is trimmed because a token read from a file ends in a line break.
const value = z
  .string()
  .trim()
  .regex(/^[ -~]+$/, 'expected one line of printable ASCII, since it goes in a header')
  .max(MAX_SECRET_BYTES);
const secret = z.strictObject({ value, origins: z.array(origin) });

export const networkOption = options({
  allow: z.array(rule),
  secrets: z.record(secretName, secret, {
    error: (issue) => (issue.code === 'invalid_key' ? issue.issues[0]?.message : undefined),
  }),
  fetch: callback,
  limits: options({ bytes: z.int().min(0), connections: integer(1, 256) }),
})
  .required({ allow: true })
  .superRefine(({ allow, secrets = {} }, context) => {
    // After an earlier issue, the parts may not have been parsed.
    if (context.issues.length > 0) return;
    for (const [name, { origins }] of Object.entries(secrets)) {
      const refuse = (message: string): void =>
        context.addIssue({ code: 'custom', path: ['secrets', name, 'origins'], message });
      for (const own of origins) {
        if (!own.startsWith('https:')) refuse(`a secret is sent only over HTTPS, so ${own} cannot have it`);
        else if (!allow.some((entry) => entry.origin === own)) refuse(`${own} is not allowed. Add it to network.allow`);
      }
    }
  });
