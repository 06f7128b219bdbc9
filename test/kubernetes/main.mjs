import { startCluster } from '../../scripts/kubernetes/cluster.mjs';
import { runSuite } from './suite.mjs';

const cluster = await startCluster();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => cluster.stop().finally(() => process.exit(1)));
const { passed, count } = await runSuite(cluster, process.argv.slice(2)).finally(cluster.stop);
console.log(`${passed} of ${count} steps passed.`);
process.exit(count > 0 && passed === count ? 0 : 1);
