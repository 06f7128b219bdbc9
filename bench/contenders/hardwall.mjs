import { createSandbox } from '../../dist/index.js';
import { valueOf } from '../measure.mjs';

const sandbox = createSandbox();
await sandbox.warm();

export default async (code, tools) => valueOf(await sandbox.run(code.replaceAll('$', ''), { tools }));
