import { writeFileSync } from 'node:fs';

/** A vitest reporter: says how many tests were skipped and why, and leaves the counts where CI asks for them. */
export default class Summary {
  onTestRunEnd(modules, unhandledErrors) {
    const inState = (state) => modules.flatMap((module) => [...module.children.allTests(state)]);
    const skipped = inState('skipped');
    const noted = skipped.filter((test) => test.result().note);
    for (const [reason, tests] of Map.groupBy(noted, (test) => test.result().note)) {
      console.log(`${tests.length} skipped: ${reason}`);
    }

    const file = process.env.HARDWALL_TEST_COUNTS;
    if (!file) return;
    // A file that does not load, or a hook that throws, fails no test of its own.
    const broken = modules
      .flatMap((module) => [module, ...module.children.allSuites()])
      .filter((suite) => suite.errors().length > 0);
    const counts = {
      passed: inState('passed').length,
      failed: inState('failed').length + broken.length + unhandledErrors.length,
      skippedContainerTests: skipped.filter((test) => test.meta().needsEngine).map((test) => test.fullName),
    };
    writeFileSync(file, JSON.stringify(counts));
  }
}
