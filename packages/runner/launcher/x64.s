# The launcher for x86-64. README.md in this folder says what it does.

start:
    # clone(SIGCHLD, NULL), which is a fork.
    mov $56, %eax               # = b8 38 00 00 00
    mov $17, %edi               # = bf 11 00 00 00
    xor %esi, %esi              # = 31 f6
    syscall                     # = 0f 05
    push %rax                   # = 50
    test %eax, %eax             # = 85 c0
    js fail                     # = 78 72
    jnz exit                    # = 0f 85 83 00 00 00
    # setsid()
    mov $112, %eax              # = b8 70 00 00 00
    syscall                     # = 0f 05
    # ioctl(0, TIOCSCTTY, 0), which fails unless stdin is a terminal.
    mov $16, %eax               # = b8 10 00 00 00
    xor %edi, %edi              # = 31 ff
    mov $0x540e, %esi           # = be 0e 54 00 00
    xor %edx, %edx              # = 31 d2
    syscall                     # = 0f 05
    # pid = getpid(); write(3, &pid, 4)
    mov $39, %eax               # = b8 27 00 00 00
    syscall                     # = 0f 05
    mov %eax, (%rsp)            # = 89 04 24
    mov $1, %eax                # = b8 01 00 00 00
    mov $3, %edi                # = bf 03 00 00 00
    mov %rsp, %rsi              # = 48 89 e6
    mov $4, %edx                # = ba 04 00 00 00
    syscall                     # = 0f 05
    # read(0, &byte, 1)
    xor %eax, %eax              # = 31 c0
    xor %edi, %edi              # = 31 ff
    mov $1, %edx                # = ba 01 00 00 00
    syscall                     # = 0f 05
    # fcntl(3, F_SETFD, FD_CLOEXEC)
    mov $72, %eax               # = b8 48 00 00 00
    mov $3, %edi                # = bf 03 00 00 00
    mov $2, %esi                # = be 02 00 00 00
    syscall                     # = 0f 05
    # execve(argv[1], argv + 2, envp)
    mov $59, %eax               # = b8 3b 00 00 00
    mov 8(%rsp), %rdx           # = 48 8b 54 24 08
    mov 24(%rsp), %rdi          # = 48 8b 7c 24 18
    lea 32(%rsp), %rsi          # = 48 8d 74 24 20
    lea 24(%rsp,%rdx,8), %rdx   # = 48 8d 54 d4 18
    syscall                     # = 0f 05
fail:
    # write(3, &error, 4)
    mov %eax, (%rsp)            # = 89 04 24
    mov $1, %eax                # = b8 01 00 00 00
    mov $3, %edi                # = bf 03 00 00 00
    mov %rsp, %rsi              # = 48 89 e6
    mov $4, %edx                # = ba 04 00 00 00
    syscall                     # = 0f 05
exit:
    # exit(0)
    mov $60, %eax               # = b8 3c 00 00 00
    xor %edi, %edi              # = 31 ff
    syscall                     # = 0f 05
