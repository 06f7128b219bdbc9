/** `node ai.ts --untrusted` runs an example in a container. */
export const trust = process.argv.includes('--untrusted') ? 'untrusted' : 'semi-trusted';

/** For the workspace examples. Unset, it is the shell preset's image, which is pulled. */
export const image = process.env.EXAMPLE_IMAGE;

export const prices: Record<string, number> = { tea: 3, cake: 4 };
