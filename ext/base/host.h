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

typedef enum HostAnswer { HOST_GO_ON, HOST_STOP, HOST_NO_MEMORY } HostAnswer;

/* Asks, for the `count`th time in a piece of work, whether an interrupt or a time limit ends it. */
HostAnswer host_poll(void *connection, int64_t count);

/* Converts UTF-16 that starts with its byte order mark, and gives *size the new size. The caller
 * frees the text. It is NULL on a failure, and *answer is then HOST_GO_ON if the host refused. */
char *host_from_utf16(void *connection, const char *bytes, size_t *size, HostAnswer *answer);

/* As vsnprintf(), but the same in every locale. */
void host_format(char *out, int size, const char *format, va_list arguments);

#endif
