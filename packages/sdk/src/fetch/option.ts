import { z } from 'zod';

/**
 * What a guest's `fetch` may reach: nothing (`false`), any public address (`true`), the listed origins, or whatever
 * your function answers. The function is called for each request, and again for each redirect.
 */
export type FetchOption = boolean | { allow: string[] } | ((request: Request) => Response | Promise<Response>);

export function originProblem(entry: unknown): string | undefined {
  if (typeof entry !== 'string') return 'it is not a string';
  if (entry.includes('*')) return 'wildcards are not supported, so list each origin or give a function';
  const url = URL.parse(entry);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') return 'write it as https://host or http://host:port';
  // A path is refused. If it were ignored, the entry would allow more than its author meant.
  return url.href === `${url.origin}/` ? undefined : `it has more than a scheme, host and port, so write ${url.origin}`;
}

export const fetchOptionSchema = z.custom<FetchOption>().superRefine((option, context) => {
  if (typeof option === 'boolean' || typeof option === 'function') return;
  if (!Array.isArray(option?.allow) || Object.keys(option).length !== 1) {
    context.addIssue({ code: 'custom', message: 'expected false, true, { allow: [origins] } or a function' });
    return;
  }
  for (const [at, entry] of option.allow.entries()) {
    const problem = originProblem(entry);
    if (!problem) continue;
    const message = `"${String(entry)}" is not an origin: ${problem}`;
    context.addIssue({ code: 'custom', path: ['allow', at], message });
  }
});
