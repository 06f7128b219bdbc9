// The program of each container in a Pod. Its first argument is its role, and docs/architecture.md says how they fit.

import { confine } from './confine.js';
import { lendStreams } from './streams.js';
import { fillVolumes } from './volumes.js';

const [role, settings] = process.argv.slice(2);

if (role === 'confine') confine(JSON.parse(settings!));
else if (role === 'link') lendStreams(settings!);
else if (role === 'fill') fillVolumes();
else if (role === 'idle') {
  process.on('SIGTERM', () => process.exit(0));
  setInterval(() => {}, 2 ** 30);
} else throw new Error(`There is no role ${role}.`);
