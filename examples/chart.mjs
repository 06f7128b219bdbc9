// Python turns a CSV into a chart, with no network and no folder shared with this machine.
//   node examples/chart.mjs "$(node dist/cli.js image build python --pip matplotlib)"

import { writeFile } from 'node:fs/promises';
import { createSandbox } from 'hardwall';

const [image] = process.argv.slice(2);
if (!image) throw new Error('Give an image that has matplotlib: see the top of this file.');

const csv = 'month,orders\nJan,120\nFeb,135\nMar,171\nApr,158\n';
const code = `
import csv
import matplotlib.pyplot as plt

rows = list(csv.DictReader(open("orders.csv")))
plt.bar([row["month"] for row in rows], [int(row["orders"]) for row in rows])
plt.title("Orders by month")
plt.savefig("chart.png")
print(len(rows), "months drawn")
`;

await using sandbox = createSandbox({ images: { python: image } });
const result = await sandbox.exec({ language: 'python', code, files: { 'orders.csv': csv }, outputs: ['*.png'] });
if (result.status !== 'ok') throw new Error(`${result.error.message}\n${result.stderr}`);

await writeFile('chart.png', result.files['chart.png']);
console.log(`${result.stdout.trim()}: see chart.png`);
