// Programs that check each preset's options, and that its source stays out of a workspace's files.

import assert from 'node:assert/strict';

/** @typedef {import('hardwall').WorkspaceRequest} Request */
/** @typedef {{ name: string, request: Request, stdout?: string, stderr?: RegExp[], status?: string }} Case */

/** Each program runs in a new folder of this name, which needs quoting in every language. */
const FOLDER = `it's "my" $work (1)`;
const JS_FILES = {
  'a.cjs': 'exports.a = 1',
  'b.mjs': 'export const b = 2',
  'node_modules/c/index.js': 'exports.c = 3',
};
const MODULE = `import { readFileSync, readdirSync } from 'node:fs';
import { a } from './a.cjs'; import { b } from './b.mjs'; import { c } from 'c';
console.log(a + b + c, import.meta.url.startsWith((await import('node:url')).pathToFileURL(process.cwd() + '/main-').href),
  readdirSync('.').some((name) => name.startsWith('main')), readFileSync(0, 'utf8'), process.argv[2]);`;
const COMMON_JS = `const fs = require('node:fs');
console.log(require('./a.cjs').a + require('c').c + 2, __dirname === process.cwd() && require.main === module,
  fs.readdirSync('.').some((name) => name.startsWith('main')), fs.readFileSync(0, 'utf8'), process.argv[2]);`;
const C = `#include <stdio.h>
#include <stdlib.h>
#include "x.h"
int main(void) { printf("%d %c\\n", X + N, getchar()); return system("ls -A"); }`;

/**
 * @param {string} name
 * @param {string} language
 * @param {string} code
 * @param {Omit<Case, 'name' | 'request'>} expected
 * @param {Request} [more]
 * @returns {Case}
 */
const program = (name, language, code, expected, more) => ({ name, request: { language, code, ...more }, ...expected });
/** @type {(language: string, code: string, ...stderr: RegExp[]) => Case} */
const failing = (language, code, ...stderr) => program('reports an error', language, code, { status: 'error', stderr });
/** @type {(language: string, print: string, kill: string) => Case[]} */
const killed = (language, print, kill) => [
  program('keeps a line at a kill', language, print + kill, { status: 'error', stdout: 'x\n' }),
  program('buffers on request', language, print + kill, { status: 'error', stdout: '' }, { unbuffered: false }),
];

/** @type {Case[]} */
export const cases = [
  program(
    'imports, pickles and spawns',
    'python',
    `"""Doc."""
from __future__ import annotations
import inspect, multiprocessing, os, pickle, sys, traceback, helper
class Point: pass
def where(n): return os.path.dirname(__file__) == os.getcwd() and helper.x == n
def fail(): raise ValueError("in a child")
if __name__ == "__main__":
    for method in ("fork", "spawn", "forkserver"):
        with multiprocessing.get_context(method).Pool(1) as pool:
            assert pool.map(where, [1]) == [True]
            error = pool.apply_async(fail)
            try: error.get()
            except ValueError as e: assert 'raise ValueError("in a child")' in str(e.__cause__)
    assert pickle.loads(pickle.dumps(where))(1) and sys.path[0] == os.getcwd()
    assert len(traceback.extract_stack()) == 1 and sys.getprofile() is None
    print(__doc__, inspect.getsource(Point).strip(), os.listdir(), input(), sys.argv[1])`,
    { stdout: "Doc. class Point: pass ['helper.py'] in arg\n" },
    { files: { 'helper.py': 'x = 1' }, env: { PYTHONDONTWRITEBYTECODE: '1' } },
  ),
  program(
    "keeps the caller's sitecustomize",
    'python',
    'import sitecustomize; print(sitecustomize.mine)',
    { stdout: '1\n' },
    { files: { 'lib/sitecustomize.py': 'mine = 1' }, env: { PYTHONPATH: 'lib' } },
  ),
  failing('python', 'x = 0\nprint(1 / x)', /^Traceback.*\n.*main-\w+\.py", line 2.*\n +print\(1 \/ x\)/),
  failing('python', 'x = = 0', /line 1\n +x = = 0/),
  ...killed('python', 'print("x")\n', 'import os; os.kill(os.getpid(), 9)'),

  ...['javascript', 'typescript'].flatMap((language) => {
    const typed = language === 'typescript' ? 'enum E { A }; const n: number = E.A; ' : '';
    const stdout = '6 true false in arg\n';
    const long = 'x'.repeat(300_000);
    return [
      program('requires', language, typed + COMMON_JS, { stdout }, { files: JS_FILES }),
      program('imports', language, typed + MODULE, { stdout }, { files: JS_FILES }),
      program(
        "follows package.json's type",
        language,
        `${typed}console.log(typeof require)`,
        { stdout: 'undefined\n' },
        { files: { 'package.json': '{ "type": "module" }' } },
      ),
      program(
        'starts itself in a worker and a child',
        language,
        `const { Worker, isMainThread } = require('node:worker_threads');
if (!isMainThread || process.send) console.log('again');
else new Worker(__filename).on('exit', () => require('node:child_process').fork(__filename));`,
        { stdout: 'again\nagain\n' },
      ),
      failing(language, '\nnull.field;', /main-\w+\.[jt]s:2/, /^null\.field;$/m),
      failing(language, 'import "node:fs";\nnull.field;', /main-\w+\.[jt]s:2/, /^null\.field;$/m),
      failing(language, 'require("absent")', /Cannot find module 'absent'/),
      program(
        'keeps long output at an exit',
        language,
        `const long = 'x'.repeat(${long.length}); console.log(long); console.error(long); process.exit();`,
        { stdout: `${long}\n`, stderr: [/^x{300000}\n$/] },
      ),
    ];
  }),

  ...['c', 'cpp'].flatMap((language) => [
    program(
      'includes',
      language,
      C,
      { stdout: '3 i\nx.h\n' },
      { files: { 'x.h': '#define X 1' }, compileArgs: ['-DN=2', '-Wall', '-Wextra', '-Werror', '-pedantic'] },
    ),
    ...killed(language, '#include <signal.h>\n#include <stdio.h>\nint main(void) { puts("x");', 'raise(9); }'),
  ]),
  program(
    'builds with its module',
    'go',
    `package main
import ("fmt"; "os"; "example/lib")
var flag string
func main() { var in string; fmt.Scan(&in); all, _ := os.ReadDir("."); fmt.Println(lib.X, len(all), in, flag) }`,
    { stdout: '1 2 in set\n' },
    {
      files: { 'go.mod': 'module example\ngo 1.18\n', 'lib/lib.go': 'package lib\nconst X = 1' },
      compileArgs: ['-ldflags', '-X main.flag=set'],
    },
  ),
  failing('go', 'package main\nfunc main() { nope() }', /main-\w+\.go:2:\d+: undefined: nope/),
  program(
    'finds its modules',
    'rust',
    `mod lib;
fn main() { let mut dyn = String::new(); std::io::stdin().read_line(&mut dyn).unwrap();
  println!("{} {} {} {}", lib::X, include_str!("../text"), std::fs::read_dir(".").unwrap().count(), dyn); }`,
    { stdout: '1 text 1 in\n' },
    {
      files: { 'lib.rs': 'pub const X: i32 = 1;', '../text': 'text' },
      compileArgs: ['--edition=2015', '-Copt-level=1', '-Awarnings'],
    },
  ),
  failing('rust', 'fn main() { nope() }', /--> main-\w+\.rs:1/, /1 \| fn main\(\) \{ nope\(\) \}/),
  program(
    'takes arguments for its compiler',
    'java',
    'public class Main { public static void main(String[] a) { System.out.println(new Other().x); } }',
    { stdout: '1\n' },
    { files: { 'src/Other.java': 'class Other { int x = 1; }' }, compileArgs: ['-sourcepath', 'src'] },
  ),

  program(
    'requires',
    'ruby',
    `require_relative 'lib'
puts [X, __dir__ == Dir.pwd, __FILE__ == $0, Dir.children('.'), $stdin.read, ARGV, DATA.read, local_variables].join(' ').strip
__END__
é`,
    { stdout: '1 true true lib.rb in arg é\n' },
    { files: { 'lib.rb': 'X = 1' } },
  ),
  failing('ruby', 'def f = nil.nope\nbegin; f; rescue; raise "outer"; end', /main-\w+\.rb:1:in/, /outer/),
  failing('ruby', 'x = = 1', /main-\w+\.rb:1/, /x = = 1/),
  ...killed('ruby', 'puts "x"\n', 'Process.kill(9, $$)'),
  program(
    'includes',
    'php',
    `#!/usr/bin/env php
<?php declare(strict_types=1); require __DIR__ . '/lib.php'; require_once 'lib.php';
echo X, ' ', json_encode([__DIR__ === getcwd(), realpath('.') . "/$argv[0]" === __FILE__, glob('*'), fgets(STDIN), $argv[1]]);`,
    { stdout: '1 [true,true,["lib.php"],"in","arg"]' },
    { files: { 'lib.php': '<?php const X = 1;' } },
  ),
  program(
    'reports an error',
    'php',
    '<?php try { throw new Exception(); } catch (Exception $e) { echo $e->getTraceAsString(); }',
    { stdout: '#0 {main}' },
  ),
  program(
    'uses',
    'perl',
    `#!/usr/bin/perl -l
use strict; use FindBin; use Cwd; use lib $FindBin::Bin; use Lib;
print join ' ', Lib::x(), $FindBin::Bin eq getcwd, __FILE__ eq $0, __LINE__, glob('*'), <STDIN>, @ARGV, <DATA>;
__DATA__
data`,
    { stdout: '1 1 1 3 Lib.pm in arg data\n' },
    { files: { 'Lib.pm': 'package Lib; sub x { 1 } 1;' } },
  ),
  failing('perl', '\ndie "no"', /^no at main-\w+\.pl line 2\.\n$/),
  ...killed('perl', 'print "x\\n";', 'kill 9, $$'),
  program(
    'requires',
    'lua',
    'print(require("lib"), arg[0]:find("/"), io.read(), ...) os.execute("ls -A")',
    { stdout: '1\tnil\tin\targ\nlib.lua\n' },
    { files: { 'lib.lua': 'return 1' } },
  ),
  failing('lua', '\nerror("no")', /main-\w+\.lua:2: no/),
  ...killed('lua', 'io.write("x\\n") ', 'os.execute("kill -9 $PPID")'),
];

/**
 * Runs a case, and throws if its result is wrong.
 * @param {import('hardwall').Workspace} workspace
 * @param {Case} chosen
 */
export async function runCase(workspace, chosen) {
  const { request, status = 'ok', stdout = '', stderr = [/^$/] } = chosen;
  const cwd = `${cases.indexOf(chosen)}/${FOLDER}`;
  const files = Object.fromEntries(Object.entries(request.files ?? {}).map(([path, file]) => [`${cwd}/${path}`, file]));
  const result = await workspace.exec({ ...request, cwd, files, stdin: 'in', args: ['arg'] });
  const detail = `${result.status}\n${result.stdout.slice(0, 500)}\n${result.stderr.slice(0, 2000)}`;
  assert.ok(result.status === status && result.stdout === stdout, detail);
  for (const pattern of stderr) assert.ok(pattern.test(result.stderr), `${pattern} is not in: ${detail}`);
  assert.ok(!result.stderr.includes('/hardwall/'), `A frame of ours is in: ${detail}`);
}
