// Modules of CPython's own test suite. Those that name an address or a host outside the container are left out.

import { describe } from './commands.mjs';

const MODULES = `
  os posix shutil tempfile pathlib glob fcntl mmap resource pwd grp getpass stat fileio file genericpath posixpath
  filecmp fileinput unicode_file unicode_file_functions select selectors poll epoll pty openpty popen pipes fork1
  wait3 wait4 thread threading threadsignals threadedtempfile queue sched time strftime locale platform
  sysconfig sys site errno faulthandler crypt dbm dbm_dumb shelve mailbox gzip bz2 zipapp zipimport py_compile runpy
  cmd_line ctypes secrets random hmac json csv zoneinfo mimetypes wsgiref subprocess signal
  multiprocessing_main_handling asyncio.test_subprocess asyncio.test_unix_events multiprocessing_fork`;

/**
 * The tests that pass in Docker and not here, under the name of their documented difference.
 * @type {Record<string, RegExp>}
 */
const LISTED = {
  'Read-only root': /RunModuleTestCase\.test_run_(name|(module|package)(_alter_sys)?|\w*namespace_package)$/,
  'Other processes': /test_prlimit$|test_set_get_priority/,
  'Fixed limits': /test_fsize_ismax|LargeMmapTests/,
  Buffering: /test_non_interactive_output_buffering/,
  'Rare system calls': /pidfd|ExtendedAttributeTests/i,
};

/** These call chroot and clock_settime, which would end their whole module. commands.txt has that difference. */
const FATAL = '--ignore test_oserror_filename --ignore "test_*_settime"';

/** Prints whether each test of a JUnit report passed. A skipped test did not. */
const READ_REPORT = `
import json, xml.etree.ElementTree as tree
cases = tree.parse("report.xml").iter("testcase")
print(json.dumps({c.get("name"): not any(p.tag in ("error", "failure", "skipped") for p in c) for c in cases}))`;

/** @type {(outcome: import('./sides.mjs').Outcome) => Record<string, boolean>} */
const results = ({ exitCode, stdout }) => (exitCode === 0 ? JSON.parse(stdout) : {});

/** @returns {import('./commands.mjs').Case[]} */
export const cpythonCases = () =>
  MODULES.trim()
    .split(/\s+/)
    .map((module) => ({
      group: 'cpython',
      line: `python3 -m test ${FATAL} --junit-xml "$PWD/report.xml" test_${module} >&2 || true; python3 -c '${READ_REPORT}'`,
      seconds: 600,
      compare(plain, ours) {
        const wanted = Object.entries(results(plain)).flatMap(([name, passed]) => (passed && name) || []);
        if (wanted.length === 0) return [{ name: module, invalid: `no test passes in Docker: ${describe(plain)}` }];
        if (ours.exitCode !== 0) return [{ name: module, difference: describe(ours) }];
        const passed = results(ours);
        return wanted.map((name) => ({
          name,
          listed: Object.keys(LISTED).find((difference) => LISTED[difference]?.test(name)),
          difference: passed[name] ? undefined : 'it passes only in Docker',
        }));
      },
    }));
