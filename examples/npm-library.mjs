// Gives a guest a real npm library: bundle it into one file, and name it in `modules`.

import { buildSync } from 'esbuild';
import { run } from 'hardwall';

const [zod] = buildSync({
  stdin: { contents: "export { array, number, object, safeParse } from 'zod/mini'", resolveDir: import.meta.dirname },
  bundle: true,
  format: 'cjs',
  write: false,
}).outputFiles;

const program = `
  import * as z from 'zod';
  const Order = z.object({ id: z.number(), items: z.array(z.number()) });
  input.filter((order) => z.safeParse(Order, order).success).map(({ id }) => id);
`;
const input = [
  { id: 1, items: [4, 5] },
  { id: 2, items: 'none' },
];

const result = await run(program, { input, modules: { zod: zod.text } });
console.log(result.status === 'ok' ? result.value : result.error);
