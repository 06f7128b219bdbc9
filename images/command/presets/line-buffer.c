/* Linked into C and C++ programs, so that lines printed before a kill or a crash are not lost in a buffer. */
#include <stdio.h>

__attribute__((constructor)) static void line_buffer(void) { setvbuf(stdout, NULL, _IOLBF, 0); }
