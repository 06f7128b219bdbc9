// The rules that seccomp/program-v1.json has besides the traced system calls, and the reason for each.
// derive-program.mjs combines the two.

/** @param {string} text */
const names = (text) => text.trim().split(/\s+/);
/** @type {(index: number, value: number) => object} */
const equals = (index, value) => ({ index, value, op: 'SCMP_CMP_EQ' });
/** @type {(index: number, value: number) => object} */
const differs = (index, value) => ({ index, value, op: 'SCMP_CMP_NE' });
/** @type {(index: number, mask: number, value: number) => object} */
const masked = (index, mask, value) => ({ index, value: mask, valueTwo: value, op: 'SCMP_CMP_MASKED_EQ' });

export const ENOSYS = 38;
const EPERM = 1;
const EAFNOSUPPORT = 97;
const [AF_UNIX, AF_INET, AF_INET6, AF_NETLINK] = [1, 2, 10, 16];
const NETLINK_ROUTE = 0;
const IOPRIO_WHO_PROCESS = 1;
const SCHED_OTHER = 0;
/** CLONE_NEWNS, NEWCGROUP, NEWUTS, NEWIPC, NEWUSER, NEWPID and NEWNET. */
const NAMESPACES = [0x20000, 0x2000000, 0x4000000, 0x8000000, 0x10000000, 0x20000000, 0x40000000];
const OWN_PROCESS_ONLY = names('prlimit64 sched_setaffinity sched_setscheduler sched_setparam');

/** The system calls that the runner makes. A caller's own profile must allow these, as well as clone and prlimit64. */
export const runner = {
  comment: 'The runner: the runtime until execve, then Node, posix_spawn, its file walk and its tool socket.',
  names: names(`
    accept4 access arch_prctl bind brk capget chdir chmod close dup2 dup3 epoll_create1 epoll_ctl epoll_pwait epoll_wait
    eventfd2 execve exit exit_group faccessat faccessat2 fchmod fchmodat fcntl fstat fstatfs futex getcwd getdents64
    getegid geteuid getgid getpid getppid getrandom getrusage getsockname getsockopt gettid getuid ioctl kill listen
    lseek lstat madvise mkdir mkdirat mmap mprotect mremap munmap nanosleep clock_gettime clock_nanosleep newfstatat open
    openat openat2 pipe2 poll ppoll prctl pread64 read readlink readlinkat rename renameat rmdir rt_sigaction rt_sigprocmask
    rt_sigreturn sched_getaffinity sched_yield set_robust_list set_tid_address setsid setsockopt shutdown stat statfs
    statx symlink symlinkat tgkill uname unlink unlinkat wait4 write writev`),
};

/** Relatives of the traced calls. The samples do not make them, but other programs, other C libraries and ARM64 do. */
export const relatedCalls = [
  {
    comment: 'Related to the traced calls: files and descriptors.',
    names: names(`
      chown close_range copy_file_range creat dup fadvise64 fallocate fchdir fchmodat2 fchown fchownat fdatasync fgetxattr
      flistxattr flock fsync ftruncate futimesat getdents getxattr lchown lgetxattr link linkat listxattr llistxattr
      memfd_create mknod mknodat pipe preadv pwrite64 pwritev readv renameat2 sendfile truncate umask utime utimensat utimes`),
  },
  {
    comment: 'Related to the traced calls: waiting, timers and signals.',
    names: names(`
      alarm clock_getres epoll_create eventfd getitimer gettimeofday inotify_add_watch inotify_init inotify_init1
      inotify_rm_watch pause pselect6 restart_syscall rt_sigpending rt_sigsuspend rt_sigtimedwait select setitimer
      sigaltstack signalfd signalfd4 time timer_create timer_delete timer_getoverrun timer_gettime timer_settime
      timerfd_create timerfd_gettime timerfd_settime times tkill`),
  },
  {
    comment:
      'Related to the traced calls: processes and their ids. With no capability, an id can be set only to what it is.',
    names: names(`
      execveat fork getcpu getgroups getpgid getpgrp getpriority getresgid getresuid getrlimit getsid membarrier msync
      sched_get_priority_max sched_get_priority_min sched_getparam sched_getscheduler setgid setpgid setregid setresgid
      setgroups setresuid setreuid setrlimit setuid sysinfo vfork waitid`),
  },
  {
    comment: 'Related to the traced calls: Unix and loopback sockets.',
    names: names('accept connect getpeername recvfrom recvmmsg recvmsg sendmmsg sendmsg sendto'),
  },
  {
    comment:
      'Ordinary programs fail without these: `ip` drops its capabilities, and Go copies between sockets by splice.',
    names: names(`
      capset ioprio_get mlock mlock2 mlockall munlock munlockall preadv2 pwritev2 readahead rt_sigqueueinfo
      rt_tgsigqueueinfo sched_getattr sched_rr_get_interval splice sync_file_range tee`),
  },
  {
    comment:
      "System V shared memory, which PostgreSQL needs. Older kernels do not count System V's semaphores as memory.",
    names: names('shmat shmctl shmdt shmget'),
  },
];

/** Calls that are allowed or refused according to their arguments. Appearing in a trace does not loosen these rules. */
export const conditional = [
  {
    comment: 'Threads and processes, in no new namespace.',
    names: ['clone'],
    action: 'SCMP_ACT_ALLOW',
    args: [
      masked(
        0,
        NAMESPACES.reduce((all, flag) => all | flag),
        0,
      ),
    ],
  },
  ...NAMESPACES.map((flag) => ({
    comment: 'A new namespace.',
    names: ['clone'],
    action: 'SCMP_ACT_KILL_PROCESS',
    args: [masked(0, flag, flag)],
  })),
  ...[AF_UNIX, AF_INET, AF_INET6].map((family) => ({
    comment: 'Unix, IPv4 and IPv6 sockets. The only interface is loopback.',
    names: ['socket'],
    action: 'SCMP_ACT_ALLOW',
    args: [equals(0, family)],
  })),
  { comment: 'Pairs of Unix sockets.', names: ['socketpair'], action: 'SCMP_ACT_ALLOW', args: [equals(0, AF_UNIX)] },
  {
    comment: "Route netlink, which lists the container's own interfaces. With no capability, it can change nothing.",
    names: ['socket'],
    action: 'SCMP_ACT_ALLOW',
    args: [equals(0, AF_NETLINK), equals(2, NETLINK_ROUTE)],
  },
  {
    comment: 'Programs go on without the other kinds of netlink when told this.',
    names: ['socket'],
    action: 'SCMP_ACT_ERRNO',
    errnoRet: EAFNOSUPPORT,
    args: [equals(0, AF_NETLINK), differs(2, NETLINK_ROUTE)],
  },
  {
    comment: 'A process may limit or reschedule itself alone: it shares its uid with the runner.',
    names: OWN_PROCESS_ONLY,
    action: 'SCMP_ACT_ALLOW',
    args: [equals(0, 0)],
  },
  {
    comment: 'The same calls for another process.',
    names: OWN_PROCESS_ONLY.filter((name) => name !== 'sched_setscheduler'),
    action: 'SCMP_ACT_ERRNO',
    errnoRet: EPERM,
    args: [differs(0, 0)],
  },
  {
    comment: 'ZeroMQ aborts unless it can give its threads the ordinary policy, by id. The runner has that already.',
    names: ['sched_setscheduler'],
    action: 'SCMP_ACT_ALLOW',
    args: [differs(0, 0), equals(1, SCHED_OTHER)],
  },
  {
    comment: 'Any other policy for another process.',
    names: ['sched_setscheduler'],
    action: 'SCMP_ACT_ERRNO',
    errnoRet: EPERM,
    args: [differs(0, 0), differs(1, SCHED_OTHER)],
  },
  {
    comment: 'nice, for itself alone.',
    names: ['setpriority'],
    action: 'SCMP_ACT_ALLOW',
    args: [equals(0, 0), equals(1, 0)],
  },
  {
    comment: 'ionice, for itself alone.',
    names: ['ioprio_set'],
    action: 'SCMP_ACT_ALLOW',
    args: [equals(0, IOPRIO_WHO_PROCESS), equals(1, 0)],
  },
];

export const killed = [
  {
    // fsopen and open_tree get ENOSYS instead. On Linux 5.2 to 5.7, runc 1.3 tries both after it has loaded the filter.
    comment: 'Mounts and namespaces.',
    names:
      names(`chroot fsconfig fsmount fspick mount mount_setattr move_mount open_by_handle_at pivot_root setns umount2
      unshare`),
  },
  { comment: "Another process's memory.", names: names('kcmp pidfd_getfd process_vm_readv process_vm_writev ptrace') },
  {
    comment: 'BPF, keyrings, and other common ways into the kernel.',
    names: names('add_key bpf keyctl perf_event_open request_key userfaultfd'),
  },
  {
    comment: 'Modules, and the running of the machine.',
    names:
      names(`acct clock_settime delete_module finit_module init_module ioperm iopl kexec_file_load kexec_load quotactl
      reboot settimeofday swapoff swapon`),
  },
];

/**
 * Calls that stay refused although the samples make them, because programs fall back to something else. clone3 is here
 * because seccomp cannot inspect its flags.
 */
export const refusedThoughTraced = names(`
  clone3 io_uring_enter io_uring_register io_uring_setup pidfd_open pidfd_send_signal pkey_alloc pkey_free pkey_mprotect rseq
  get_mempolicy mbind`);
