# The tool client for x86-64. README.md in this folder says what it does.

start:
    # %r14 is argv, and %r15 is envp.
    pop %rcx                    # = 59
    mov %rsp, %r14              # = 49 89 e6
    lea 8(%rsp,%rcx,8), %r15    # = 4c 8d 7c cc 08
    sub $4096, %rsp             # = 48 81 ec 00 10 00 00
    cmp $2, %ecx                # = 83 f9 02
    jl in_node                  # = 0f 8c cc 00 00 00
    mov %r15, %rbx              # = 4c 89 fb
next_variable:
    mov (%rbx), %rsi            # = 48 8b 33
    add $8, %rbx                # = 48 83 c3 08
    test %rsi, %rsi             # = 48 85 f6
    jz in_node                  # = 0f 84 b9 00 00 00
    lea variable(%rip), %rdi    # = 48 8d 3d ec 00 00 00
    mov $15, %ecx               # = b9 0f 00 00 00
    repe cmpsb                  # = f3 a6
    jne next_variable           # = 75 e0
    # The address is AF_UNIX, a NUL and the name.
    movl $1, (%rsp)             # = c7 04 24 01 00 00 00
    lea 3(%rsp), %rdi           # = 48 8d 7c 24 03
    mov $45, %ecx               # = b9 2d 00 00 00
    rep movsb                   # = f3 a4
    # %ebx = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)
    mov $41, %eax               # = b8 29 00 00 00
    mov $1, %edi                # = bf 01 00 00 00
    mov $0x80001, %esi          # = be 01 00 08 00
    xor %edx, %edx              # = 31 d2
    syscall                     # = 0f 05
    mov %eax, %ebx              # = 89 c3
    # connect(%ebx, &address, 48)
    mov $42, %eax               # = b8 2a 00 00 00
    mov %ebx, %edi              # = 89 df
    mov %rsp, %rsi              # = 48 89 e6
    mov $48, %edx               # = ba 30 00 00 00
    syscall                     # = 0f 05
    test %eax, %eax             # = 85 c0
    jnz in_node                 # = 75 6c
    # The arguments reach from the NUL before argv[1] to envp[0].
    mov 8(%r14), %rsi           # = 49 8b 76 08
    dec %rsi                    # = 48 ff ce
    mov (%r15), %rdx            # = 49 8b 17
    sub %rsi, %rdx              # = 48 29 f2
    call write_all              # = e8 45 00 00 00
    # shutdown(%ebx, SHUT_WR)
    mov $48, %eax               # = b8 30 00 00 00
    mov $1, %esi                # = be 01 00 00 00
    syscall                     # = 0f 05
    # read(%ebx, &status, 1)
    xor %eax, %eax              # = 31 c0
    mov %rsp, %rsi              # = 48 89 e6
    mov $1, %edx                # = ba 01 00 00 00
    syscall                     # = 0f 05
    dec %eax                    # = ff c8
    jnz fail                    # = 75 52
    movzbl (%rsp), %ebp         # = 0f b6 2c 24
    cmp $2, %ebp                # = 83 fd 02
    je in_node                  # = 74 35
copy:
    # read(%ebx, &buffer, 4096)
    xor %eax, %eax              # = 31 c0
    mov %ebx, %edi              # = 89 df
    mov %rsp, %rsi              # = 48 89 e6
    mov $4096, %edx             # = ba 00 10 00 00
    syscall                     # = 0f 05
    test %eax, %eax             # = 85 c0
    js fail                     # = 78 37
    jz exit                     # = 74 52
    lea 1(%rbp), %edi           # = 8d 7d 01
    mov %eax, %edx              # = 89 c2
    call write_all              # = e8 02 00 00 00
    jmp copy                    # = eb e0
write_all:
    # write(%edi, %rsi, %rdx), until all is written.
    mov $1, %eax                # = b8 01 00 00 00
    syscall                     # = 0f 05
    test %rax, %rax             # = 48 85 c0
    js fail                     # = 78 1d
    add %rax, %rsi              # = 48 01 c6
    sub %rax, %rdx              # = 48 29 c2
    jnz write_all               # = 75 ec
    ret                         # = c3
in_node:
    # execve(script, argv, envp)
    mov $59, %eax               # = b8 3b 00 00 00
    lea script(%rip), %rdi      # = 48 8d 3d 3e 00 00 00
    mov %r14, %rsi              # = 4c 89 f6
    mov %r15, %rdx              # = 4c 89 fa
    syscall                     # = 0f 05
fail:
    # write(2, cut_off, 37)
    mov $1, %eax                # = b8 01 00 00 00
    mov $2, %edi                # = bf 02 00 00 00
    lea cut_off(%rip), %rsi     # = 48 8d 35 42 00 00 00
    mov $37, %edx               # = ba 25 00 00 00
    syscall                     # = 0f 05
    mov $1, %ebp                # = bd 01 00 00 00
exit:
    # exit(%ebp)
    mov $60, %eax               # = b8 3c 00 00 00
    mov %ebp, %edi              # = 89 ef
    syscall                     # = 0f 05
variable:
    .asciz "HARDWALL_TOOLS="    # = 48 41 52 44 57 41 4c 4c 5f 54 4f 4f 4c 53 3d 00
script:
    .asciz "/hardwall/runner/tool-script" # = 2f 68 61 72 64 77 61 6c 6c 2f 72 75 6e 6e 65 72 2f 74 6f 6f 6c 2d 73 63 72 69 70 74 00
cut_off:
    .ascii "hardwall-tool: the call was cut off.\n" # = 68 61 72 64 77 61 6c 6c 2d 74 6f 6f 6c 3a 20 74 68 65 20 63 61 6c 6c 20 77 61 73 20 63 75 74 20 6f 66 66 2e 0a
