import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

await writeFile('note.txt', `hello ${(await text(process.stdin)).trim()}`);
const server = createServer((_, response) => response.end(execFileSync('cat', ['note.txt']))).listen(0, '127.0.0.1');
await once(server, 'listening');
console.log(await (await fetch(`http://127.0.0.1:${server.address().port}`)).text());
server.close();
