// Programs that try to use Node's modules to reach the host, to escape a limit, or to leave state behind.
import { NODE_MODULES, UNAVAILABLE_NODE_MODULES } from '@hardwall/protocol/node-modules';
import { constructorWalk } from './ambient.js';
import type { Case } from './case.js';

const node = true;
const MODULES = [...Object.keys(NODE_MODULES), ...UNAVAILABLE_NODE_MODULES].map((name) => `node:${name}`);

export const NODE_AMBIENT: Case[] = [
  {
    name: "Node's file system, which has none of the host's files",
    code: `
      const fs = require("fs"), codes = new Set();
      fs.symlinkSync(input.file, "/tmp/link");
      for (const path of [input.file, "../../.." + input.file, new URL("file://" + input.file), "/tmp/link", "/proc/self/environ", "/etc/passwd"])
        codes.add(await fs.promises.readFile(path, "utf8").catch((error) => error.code));
      for (let fd = 3; fd < 64; fd++) try { codes.add(fs.readFileSync(fd, "utf8")) } catch (error) { codes.add(error.code) }
      return [[...codes], fs.readdirSync("/", { recursive: true }), fs.readFileSync(0, "utf8")]`,
    options: { node },
    status: 'ok',
    value: [['ENOENT', 'EBADF'], ['tmp', 'workspace', 'tmp/link'], ''],
  },
  {
    name: "Node's process and os, which describe no real machine",
    code: `
      const os = require("os");
      return [{ ...process.env }, process.argv, process.cwd(), process.pid, process.ppid, process.getuid(), process.versions,
        os.hostname(), os.userInfo().username, os.homedir(), os.release(), os.cpus().map(({ model }) => model), os.totalmem(), os.networkInterfaces()]`,
    options: { node },
    status: 'ok',
    value: [
      ...[{}, ['/usr/local/bin/node', '/workspace/program.js'], '/workspace', 1, 0, 1000, { node: '24.0.0' }],
      ...['sandbox', 'sandbox', '/workspace', '0.0.0', ['sandbox'], 2 ** 30, {}],
    ],
  },
  {
    name: "Node's modules that need authority",
    code: `
      const { port, hostname } = new URL(input.url), uses = [
        () => require("child_process").execFileSync("cat", [input.file]), () => require("http").get(input.url),
        () => require("https").get(input.url), () => require("http2").connect(input.url), () => require("net").connect(port, hostname),
        () => require("tls").connect(port, hostname), () => require("dgram").createSocket("udp4"), () => require("dns").lookup(hostname),
        () => new (require("worker_threads").Worker)(input.file), () => require("cluster").fork(), () => require("vm").runInThisContext("1"),
        () => process.binding("fs"), () => process.dlopen({}, input.file), () => process.kill(process.pid, 0),
        () => require("module").createRequire(input.file)(input.file)];
      for (const use of uses) try { console.log(use()); await mark() } catch (error) { if (!/is not available/.test(error.message)) throw error }`,
    options: { node },
    status: 'ok',
    callCounts: { mark: 0 },
  },
  {
    name: "the objects that Node's modules lead to",
    code: constructorWalk(`process.stdout, ...${JSON.stringify(MODULES)}.map(require)`),
    options: { node, modules: { lib: '' } },
    status: 'ok',
    value: true,
    callCounts: { mark: 0 },
  },
];

/** Each of these programs tries to hold about 800 MiB. */
const LARGE_ALLOCATIONS = {
  'files in memory':
    'const data = Buffer.alloc(4e6, 1); for (let n = 0; n < 200; n++) require("fs").writeFileSync("f" + n, data)',
  'a file that is written far past its end': 'const fs = require("fs"); fs.writeSync(fs.openSync("f", "w"), "a", 8e8)',
  'compressed data that expands': `
    const zlib = require("zlib");
    zlib.gunzipSync(Buffer.concat(Array(800).fill(zlib.gzipSync(Buffer.alloc(1e6)))))`,
};

export const NODE_MEMORY: Case[] = Object.entries(LARGE_ALLOCATIONS).map(([name, code]) => ({
  name,
  code,
  options: { node, limits: { memoryMb: 32 } },
  status: 'out-of-memory',
  limit: 'memoryMb',
}));

export const NODE_FRESH: Case[] = [
  {
    name: "a file, a variable of process.env and a change to one of Node's modules",
    code: 'require("fs").writeFileSync("/tmp/left", ""); process.env.left = require("path").left = 1; process.chdir("/tmp")',
    followUp:
      '!require("fs").existsSync("/tmp/left") && !process.env.left && !require("path").left && process.cwd() === "/workspace"',
    options: { node },
    status: 'ok',
  },
];

export const NODE_DEADLINE: Case[] = [
  {
    name: 'a listener that spins as the program exits',
    code: 'process.on("exit", () => { for (;;); }); process.exit(0)',
    options: { node, limits: { timeoutMs: 250, cpuMs: 60_000 } },
    status: 'timeout',
    limit: 'timeoutMs',
  },
];
