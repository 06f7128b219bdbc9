import { createSandbox } from 'hardwall';

const kept = /** @type {{ sandbox?: import('hardwall').Sandbox }} */ (globalThis);
export const sandbox = (kept.sandbox ??= createSandbox({ docker: { pull: false } }));
