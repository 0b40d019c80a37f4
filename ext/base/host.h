/* What the library needs from the program around it. sqlite/host.c supplies all of it from
 * SQLite, so that its heap limit and its interrupts hold here too. */
#ifndef MAX_PROFIT_HOST_H
#define MAX_PROFIT_HOST_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The most that the allocator gives at once. */
#define HOST_ALLOCATION_LIMIT 0x7ffffe00

/* As realloc(), for a size above 0. */
void *host_resize(void *memory, uint64_t size);
void host_free(void *memory);

typedef struct Task Task;

/* Fails if an interrupt or a time limit ends the task. */
bool host_poll(Task *task);

/* Converts UTF-16 that starts with its byte order mark, and gives *size the new size. The caller
 * frees the text. It is NULL on a fault, and without one if the host refused. */
char *host_from_utf16(const char *bytes, size_t *size, Task *task);

/* As vsnprintf(), but the same in every locale. */
void host_format(char *out, int size, const char *format, va_list arguments);

#endif
