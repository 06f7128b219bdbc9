// Lists the files that the running Node needs to load the addon: itself, its loader, its libraries and the prebuild.
//   node node-files.cjs PREBUILDS        prints them, with their names in the image
//   node node-files.cjs PREBUILDS ROOT   copies them there

const { chmodSync, copyFileSync, existsSync, mkdirSync } = require('node:fs');
const { basename, dirname, join, resolve } = require('node:path');

const [prebuilds, root] = process.argv.slice(2);

function fail(reason) {
  console.error(reason);
  process.exit(1);
}

// A full report looks up the host's names, which can take seconds.
process.report.excludeNetwork = true;
const libc = process.report.getReport().header.glibcVersionRuntime ? 'glibc' : 'musl';
const addon = resolve(prebuilds, `isolated-vm.abi${process.versions.modules}.${libc}.node`);
try {
  require(addon);
} catch {
  // Commands do not use the addon, so the image is still made. A runner that needs it reports why it does not load.
}

const loaded = process.report.getReport().sharedObjects.filter((path) => path.startsWith('/'));
const libraries = loaded.filter((path) => /\.so(\.|$)/.test(basename(path)));
const loader = libraries.find((path) => /^ld-/.test(basename(path)));
if (!loader) fail(`${process.execPath} has no dynamic loader that can be found.`);

const files = [
  ['bin/node', process.execPath],
  ...(existsSync(addon) ? [['node_modules/isolated-vm/addon.node', addon]] : []),
  ...libraries.map((path) => [path === loader ? 'lib/ld.so' : `lib/${basename(path)}`, path]),
].map(([name, source]) => ({ name: `hardwall/${name}`, source, mode: 0o755 }));

if (root) {
  for (const { name, source, mode } of files) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    copyFileSync(source, join(root, name));
    chmodSync(join(root, name), mode);
  }
} else {
  console.log(JSON.stringify(files));
}
