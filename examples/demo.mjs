// A program such as a model writes, on both tiers; then two runaway programs being stopped.
import { createSandbox, tool } from 'hardwall';
import { z } from 'zod';

// Tools run here, in your process. The program sees only what they return.
const invoices = { 1: [1200, 800], 2: [], 3: [4500] };
const tools = {
  crm: {
    listCustomers: () => [
      { id: 1, name: 'Acme' },
      { id: 2, name: 'Globex' },
      { id: 3, name: 'Initech' },
    ],
  },
  billing: {
    unpaid: tool({ input: z.object({ customer: z.number() }), run: ({ customer }) => invoices[customer] }),
  },
};

const program = `
  const customers = await crm.listCustomers();
  const rows = await Promise.all(customers.map(async ({ id, name }) => {
    const amounts = await billing.unpaid({ customer: id });
    return { name, owes: amounts.reduce((sum, amount) => sum + amount, 0) };
  }));
  return rows.filter((row) => row.owes > 0).sort((a, b) => b.owes - a.owes);
`;
const spin = 'for (;;);';
const hog = 'const kept = []; for (;;) kept.push(new Array(1e6).fill(1));';

const sandbox = createSandbox({ tools });

async function show(title, code, options) {
  const start = performance.now();
  const result = await sandbox.run(code, options);
  const ms = (performance.now() - start).toFixed(0).padStart(4);
  const outcome = result.status === 'ok' ? JSON.stringify(result.value) : result.error.message;
  console.log(`  ${title.padEnd(16)}${result.status.padEnd(14)}${ms} ms  ${outcome}`);
}

async function tour(tier, trust) {
  const start = performance.now();
  await sandbox.warm(tier);
  console.log(`\n${tier} (ready in ${(performance.now() - start).toFixed(0)} ms)`);
  await show('join two tools', program, { trust });
  await show('endless loop', spin, { trust, limits: { timeoutMs: 200 } });
  await show('memory hog', hog, { trust });
}

console.log(`The program:${program.trimEnd()}`);
try {
  await tour('isolate', 'semi-trusted');
  await tour('container', 'untrusted');
} catch (error) {
  if (error.code !== 'DOCKER_UNAVAILABLE') throw error;
  console.log(
    `\nThe container tier was skipped. To see it, install or start Docker and run this again.\n${error.message}`,
  );
} finally {
  await sandbox.close();
}
