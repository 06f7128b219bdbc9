// A scripted analyst loads a CSV, fails once, mends it, draws a chart and writes a spreadsheet.
//   node examples/analyst.mjs "$(node dist/cli.js image build data-science)"

import { writeFile } from 'node:fs/promises';
import { createSandbox } from 'hardwall';
import { resultToText } from 'hardwall/text';

const [image] = process.argv.slice(2);
if (!image) throw new Error('Give an image that has pandas, matplotlib and openpyxl: see the top of this file.');

const csv = `month,region,revenue
2025-01,North,"$1,200"
2025-01,South,$800
2025-02,North,"$1,350"
2025-02,South,$950
2025-03,North,"$1,710"
2025-03,South,"$1,020"
2025-04,North,"$1,580"
2025-04,South,"$1,340"
`;

// A model would write each of these after reading the last result.
const turns = [
  'import pandas as pd\nsales = pd.read_csv("sales.csv")\nsales.head(3)',
  'sales.revenue / 1000',
  `sales["revenue"] = sales.revenue.str.replace(r"[$,]", "", regex=True).astype(float)
rates = {region: await exchange_rate(region) for region in sales.region.unique()}
sales["revenue"] = (sales.revenue * sales.region.map(rates)).round()
table = sales.pivot(index="month", columns="region", values="revenue")
table`,
  'table.plot.bar(title="Revenue by month", ylabel="US dollars", rot=0);',
  'table.to_excel("report.xlsx")',
];

await using sandbox = createSandbox();
await using python = await sandbox.context({
  language: 'python',
  image,
  files: { 'sales.csv': csv },
  tools: { exchange_rate: (region) => (region === 'South' ? 1.1 : 1) },
  limits: { timeoutMs: 60_000 },
});

for (const [index, code] of turns.entries()) {
  const cell = await python.run(code);
  console.log(`Turn ${index + 1}: ${cell.status}\n${resultToText(cell)}\n`);
  const chart = cell.displays.find((display) => display['image/png'])?.['image/png'];
  if (chart) await writeFile('revenue.png', chart);
}
await writeFile('report.xlsx', await python.workspace.readFile('report.xlsx'));
console.log('See revenue.png and report.xlsx.');
