#!/usr/bin/env node
// Check the version before importing anything, because an older Node may not even be able to parse our dependencies.
if (Number.parseInt(process.versions.node, 10) < 22) {
  console.error(
    `hardwall: Node 24 or later is needed, and this is ${process.version}. Get it from https://nodejs.org.`,
  );
  process.exitCode = 2;
} else {
  void import('./program.js').then(({ main }) => main(process.argv));
}
