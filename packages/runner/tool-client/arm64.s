// The tool client for ARM64. README.md in this folder says what it does.

start:
    // x20 is argv, and x21 is envp.
    ldr x0, [sp]                // = e0 03 40 f9
    add x20, sp, 8              // = f4 23 00 91
    add x21, x20, x0, lsl 3     // = 95 0e 00 8b
    add x21, x21, 8             // = b5 22 00 91
    sub sp, sp, 4096            // = ff 07 40 d1
    cmp x0, 2                   // = 1f 08 00 f1
    b.lt in_node                // = ab 08 00 54
    mov x19, x21                // = f3 03 15 aa
next_variable:
    ldr x1, [x19], 8            // = 61 86 40 f8
    cbz x1, in_node             // = 41 08 00 b4
    adr x2, variable            // = e2 09 00 10
next_letter:
    ldrb w3, [x2], 1            // = 43 14 40 38
    cbz w3, found               // = a3 00 00 34
    ldrb w4, [x1], 1            // = 24 14 40 38
    cmp w3, w4                  // = 7f 00 04 6b
    b.eq next_letter            // = 80 ff ff 54
    b next_variable             // = f8 ff ff 17
found:
    // The address is AF_UNIX, a NUL and the name.
    mov w0, 1                   // = 20 00 80 52
    str w0, [sp]                // = e0 03 00 b9
    add x2, sp, 3               // = e2 0f 00 91
    mov x3, 45                  // = a3 05 80 d2
copy_name:
    sub x3, x3, 1               // = 63 04 00 d1
    ldrb w4, [x1, x3]           // = 24 68 63 38
    strb w4, [x2, x3]           // = 44 68 23 38
    cbnz x3, copy_name          // = a3 ff ff b5
    // x19 = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)
    mov x8, 198                 // = c8 18 80 d2
    mov x1, 1                   // = 21 00 80 d2
    movk x1, 8, lsl 16          // = 01 01 a0 f2
    mov x2, 0                   // = 02 00 80 d2
    svc 0                       // = 01 00 00 d4
    mov x19, x0                 // = f3 03 00 aa
    // connect(x19, &address, 48)
    mov x8, 203                 // = 68 19 80 d2
    mov x1, sp                  // = e1 03 00 91
    mov x2, 48                  // = 02 06 80 d2
    svc 0                       // = 01 00 00 d4
    cbnz x0, in_node            // = 00 05 00 b5
    // The arguments reach from the NUL before argv[1] to envp[0].
    ldr x1, [x20, 8]            // = 81 06 40 f9
    sub x1, x1, 1               // = 21 04 00 d1
    ldr x2, [x21]               // = a2 02 40 f9
    sub x2, x2, x1              // = 42 00 01 cb
    mov x23, x19                // = f7 03 13 aa
    bl write_all                // = 1a 00 00 94
    // shutdown(x19, SHUT_WR)
    mov x8, 210                 // = 48 1a 80 d2
    mov x0, x19                 // = e0 03 13 aa
    mov x1, 1                   // = 21 00 80 d2
    svc 0                       // = 01 00 00 d4
    // read(x19, &status, 1)
    mov x8, 63                  // = e8 07 80 d2
    mov x0, x19                 // = e0 03 13 aa
    mov x1, sp                  // = e1 03 00 91
    mov x2, 1                   // = 22 00 80 d2
    svc 0                       // = 01 00 00 d4
    cmp x0, 1                   // = 1f 04 00 f1
    b.ne fail                   // = 81 03 00 54
    ldrb w22, [sp]              // = f6 03 40 39
    cmp w22, 2                  // = df 0a 00 71
    b.eq in_node                // = 80 02 00 54
    add x23, x22, 1             // = d7 06 00 91
copy:
    // read(x19, &buffer, 4096)
    mov x8, 63                  // = e8 07 80 d2
    mov x0, x19                 // = e0 03 13 aa
    mov x1, sp                  // = e1 03 00 91
    mov x2, 4096                // = 02 00 82 d2
    svc 0                       // = 01 00 00 d4
    tbnz x0, 63, fail           // = 40 02 f8 b7
    cbz x0, exit                // = e0 02 00 b4
    mov x2, x0                  // = e2 03 00 aa
    bl write_all                // = 02 00 00 94
    b copy                      // = f7 ff ff 17
write_all:
    // write(x23, x1, x2), until all is written.
    mov x8, 64                  // = 08 08 80 d2
    mov x0, x23                 // = e0 03 17 aa
    svc 0                       // = 01 00 00 d4
    tbnz x0, 63, fail           // = 40 01 f8 b7
    add x1, x1, x0              // = 21 00 00 8b
    sub x2, x2, x0              // = 42 00 00 cb
    cbnz x2, write_all          // = 42 ff ff b5
    ret                         // = c0 03 5f d6
in_node:
    // execve(script, argv, envp)
    mov x8, 221                 // = a8 1b 80 d2
    adr x0, script              // = 20 02 00 10
    mov x1, x20                 // = e1 03 14 aa
    mov x2, x21                 // = e2 03 15 aa
    svc 0                       // = 01 00 00 d4
fail:
    // write(2, cut_off, 37)
    mov x8, 64                  // = 08 08 80 d2
    mov x0, 2                   // = 40 00 80 d2
    adr x1, cut_off             // = 41 02 00 30
    mov x2, 37                  // = a2 04 80 d2
    svc 0                       // = 01 00 00 d4
    mov x22, 1                  // = 36 00 80 d2
exit:
    // exit(x22)
    mov x8, 93                  // = a8 0b 80 d2
    mov x0, x22                 // = e0 03 16 aa
    svc 0                       // = 01 00 00 d4
variable:
    .asciz "HARDWALL_TOOLS="    // = 48 41 52 44 57 41 4c 4c 5f 54 4f 4f 4c 53 3d 00
script:
    .asciz "/hardwall/runner/tool-script" // = 2f 68 61 72 64 77 61 6c 6c 2f 72 75 6e 6e 65 72 2f 74 6f 6f 6c 2d 73 63 72 69 70 74 00
cut_off:
    .ascii "hardwall-tool: the call was cut off.\n" // = 68 61 72 64 77 61 6c 6c 2d 74 6f 6f 6c 3a 20 74 68 65 20 63 61 6c 6c 20 77 61 73 20 63 75 74 20 6f 66 66 2e 0a
