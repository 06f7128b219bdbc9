// The entry point of the converter's thread.

import { parentPort } from 'node:worker_threads';
import { codecErrorKind, HardwallError, messageOf } from '@hardwall/protocol';
import { tasks, type Done, type Job } from './tasks.js';

function perform({ name, args }: Job): Done {
  try {
    return { value: Reflect.apply(tasks[name], undefined, args) };
  } catch (error) {
    const kind = codecErrorKind(error);
    if (kind) return { kind, message: (error as Error).message };
    if (error instanceof HardwallError) return { code: error.code, message: messageOf(error) };
    throw error;
  }
}

parentPort!.on('message', (job: Job) => parentPort!.postMessage(perform(job)));
