// The launcher for ARM64. README.md in this folder says what it does.

start:
    // clone(SIGCHLD, NULL), which is a fork.
    sub sp, sp, 16              // = ff 43 00 d1
    mov x8, 220                 // = 88 1b 80 d2
    mov x0, 17                  // = 20 02 80 d2
    mov x1, 0                   // = 01 00 80 d2
    svc 0                       // = 01 00 00 d4
    cmp x0, 0                   // = 1f 00 00 f1
    b.lt fail                   // = 0b 04 00 54
    b.gt exit                   // = ac 04 00 54
    // setsid()
    mov x8, 157                 // = a8 13 80 d2
    svc 0                       // = 01 00 00 d4
    // ioctl(0, TIOCSCTTY, 0), which fails unless stdin is a terminal.
    mov x8, 29                  // = a8 03 80 d2
    mov x0, 0                   // = 00 00 80 d2
    mov x1, 0x540e              // = c1 81 8a d2
    mov x2, 0                   // = 02 00 80 d2
    svc 0                       // = 01 00 00 d4
    // pid = getpid(); write(3, &pid, 4)
    mov x8, 172                 // = 88 15 80 d2
    svc 0                       // = 01 00 00 d4
    str w0, [sp]                // = e0 03 00 b9
    mov x8, 64                  // = 08 08 80 d2
    mov x0, 3                   // = 60 00 80 d2
    mov x1, sp                  // = e1 03 00 91
    mov x2, 4                   // = 82 00 80 d2
    svc 0                       // = 01 00 00 d4
    // read(0, &byte, 1)
    mov x8, 63                  // = e8 07 80 d2
    mov x0, 0                   // = 00 00 80 d2
    mov x2, 1                   // = 22 00 80 d2
    svc 0                       // = 01 00 00 d4
    // fcntl(3, F_SETFD, FD_CLOEXEC)
    mov x8, 25                  // = 28 03 80 d2
    mov x0, 3                   // = 60 00 80 d2
    mov x1, 2                   // = 41 00 80 d2
    svc 0                       // = 01 00 00 d4
    // execve(argv[1], argv + 2, envp)
    mov x8, 221                 // = a8 1b 80 d2
    ldr x2, [sp, 16]            // = e2 0b 40 f9
    ldr x0, [sp, 32]            // = e0 13 40 f9
    add x1, sp, 40              // = e1 a3 00 91
    add x2, sp, x2, lsl 3       // = e2 6f 22 8b
    add x2, x2, 32              // = 42 80 00 91
    svc 0                       // = 01 00 00 d4
fail:
    // write(3, &error, 4)
    str w0, [sp]                // = e0 03 00 b9
    mov x8, 64                  // = 08 08 80 d2
    mov x0, 3                   // = 60 00 80 d2
    mov x1, sp                  // = e1 03 00 91
    mov x2, 4                   // = 82 00 80 d2
    svc 0                       // = 01 00 00 d4
exit:
    // exit(0)
    mov x8, 93                  // = a8 0b 80 d2
    mov x0, 0                   // = 00 00 80 d2
    svc 0                       // = 01 00 00 d4
