import { createSandbox } from '../built-package.mjs';
import { valueOf } from '../measure.mjs';

const sandbox = createSandbox();
await sandbox.warm();

/** @type {import('../workloads.mjs').Contender} */
export default async (code, tools) => valueOf(await sandbox.run(code.replaceAll('$', ''), { tools }));
