/** `node ai.ts --untrusted` runs an example in a container. */
export const trust = process.argv.includes('--untrusted') ? 'untrusted' : 'semi-trusted';

export const prices: Record<string, number> = { tea: 3, cake: 4 };
