#!/usr/bin/env node
// Nothing is imported before this check: our dependencies may not even parse on an older Node.
if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(
    `hardwall: Node 24 or later is needed, and this is ${process.version}. Get it from https://nodejs.org.`,
  );
  process.exitCode = 2;
} else {
  void import('./program.js').then(({ main }) => main(process.argv));
}
