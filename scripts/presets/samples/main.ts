import { text } from 'node:stream/consumers';

enum Greeting {
  Hello = 'hello',
}
const name: string = (await text(process.stdin)).trim();
console.log(`${Greeting.Hello} ${name}`);
