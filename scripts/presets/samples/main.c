#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static void *save(void *name) {
  FILE *file = fopen("note.txt", "w");
  fprintf(file, "hello %s\n", (char *)name);
  fclose(file);
  return NULL;
}

int main(void) {
  char name[32];
  pthread_t thread;
  if (scanf("%31s", name) != 1 || pthread_create(&thread, NULL, save, name)) return 1;
  pthread_join(thread, NULL);
  return system("cat note.txt") != 0;
}
