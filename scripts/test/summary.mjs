import { writeFileSync } from 'node:fs';

/**
 * A vitest reporter. It prints how many tests were skipped and why, and writes the counts to a file for scripts/ci.mjs.
 */
export default class Summary {
  /**
   * @param {readonly import('vitest/node').TestModule[]} modules
   * @param {readonly unknown[]} unhandledErrors
   */
  onTestRunEnd(modules, unhandledErrors) {
    /** @param {import('vitest/node').TestState} state */
    const inState = (state) => modules.flatMap((module) => [...module.children.allTests(state)]);
    const skipped = inState('skipped');
    const notes = skipped
      .map((test) => test.result())
      .flatMap((result) => (result.state === 'skipped' && result.note) || []);
    for (const [reason, tests] of Map.groupBy(notes, (note) => note)) {
      console.log(`${tests.length} skipped: ${reason}`);
    }

    const file = process.env.HARDWALL_TEST_COUNTS;
    if (!file) return;
    // Count files that did not load and hooks that threw as failures, since they fail no individual test.
    const broken = modules
      .flatMap((module) => [module, ...module.children.allSuites()])
      .filter((suite) => suite.errors().length > 0);
    const counts = {
      passed: inState('passed').length,
      failed: inState('failed').length + broken.length + unhandledErrors.length,
      skippedRequiredTests: skipped
        .filter((test) => 'needsEngine' in test.meta() || 'needsPostgres' in test.meta())
        .map((test) => test.fullName),
    };
    writeFileSync(file, JSON.stringify(counts));
  }
}
