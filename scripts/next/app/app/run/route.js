import { sandbox } from '../../lib/sandbox.js';

/** @param {Request} request */
export async function POST(request) {
  const { code, options, command } = JSON.parse(await request.text());
  const work = command ? sandbox.exec(command) : sandbox.run(code, options);
  const result = await work.catch((/** @type {Error} */ { message }) => ({ error: { message } }));
  return Response.json({ ...result, pid: process.pid, edit: 0 });
}
