import { sandbox } from '../../lib/sandbox.js';

/** @param {Request} request */
export async function POST(request) {
  const { code, options, command } = await request.json();
  const work = command ? sandbox.exec(command) : sandbox.run(code, options);
  const { tier, value, stdout, error } = await work.catch((/** @type {Error} */ error) => ({ error }));
  return Response.json({ tier, value, stdout, error: error?.message, pid: process.pid, edit: 0 });
}
