// Lists the files that the running Node needs to load the addon: itself, its loader, its libraries, the built-in modules
// that it keeps on disk, and the prebuild.
//   node node-files.cjs PREBUILDS        prints them, with their names in the image
//   node node-files.cjs PREBUILDS ROOT   copies them there

const { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } = require('node:fs');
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

// A distribution's Node reads some built-in modules at start, from absolute paths that are compiled into it. A command's
// image does not have those. So the start of each path is overwritten with FOLDER in our copy of the binary, which keeps
// its length, and the module is put where the path then leads.
const FOLDER = '/hardwall/';
const builtins = (process.config.target_defaults?.defines ?? []).flatMap(
  (define) => /^NODE_SHARED_BUILTIN_\w+_PATH=(.+)$/.exec(define)?.[1] ?? [],
);
const core = libraries.find((path) => basename(path).startsWith('libnode.')) ?? process.execPath;
const coreBytes = builtins.length > 0 ? readFileSync(core) : undefined;
const patches = builtins.map((path) => {
  const offset = coreBytes.indexOf(`\0${path}\0`) + 1;
  if (offset === 0) fail(`${core} reads ${path}, and cannot be made to read it from elsewhere.`);
  return { offset, text: FOLDER };
});

const files = [
  ['bin/node', process.execPath],
  ...(existsSync(addon) ? [['node_modules/isolated-vm/addon.node', addon]] : []),
  ...libraries.map((path) => [path === loader ? 'lib/ld.so' : `lib/${basename(path)}`, path]),
  ...builtins.map((path) => [path.slice(FOLDER.length), path]),
].map(([name, source]) => ({
  name: join('hardwall', name),
  source,
  mode: 0o755,
  ...(source === core && patches.length > 0 && { patches }),
}));

if (root) {
  for (const { name, source, mode, patches = [] } of files) {
    const bytes = readFileSync(source);
    for (const { offset, text } of patches) bytes.write(text, offset);
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), bytes);
    chmodSync(join(root, name), mode);
  }
} else {
  console.log(JSON.stringify(files));
}
