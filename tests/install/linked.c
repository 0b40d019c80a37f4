/* A dynamic linker for a shell that has max_profit linked in, as on wasm. Every library that it
 * opens is max_profit, so the test scripts load it there as anywhere else. */
#include "max_profit.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

static int (*const entry)(sqlite3 *, char **,
                          const sqlite3_api_routines *) = sqlite3_maxprofit_init;

void *dlopen(const char *file, int mode) {
  (void)mode;
  return strstr(file, "max_profit") ? (void *)&entry : NULL;
}

void *dlsym(void *handle, const char *name) {
  void *address = NULL;
  if (strcmp(name, "sqlite3_maxprofit_init") == 0) memcpy(&address, handle, sizeof address);
  return address;
}

int dlclose(void *handle) { return handle != &entry; }
