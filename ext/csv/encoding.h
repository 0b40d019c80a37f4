/* The encodings that files come in. */
#ifndef MAX_PROFIT_ENCODING_H
#define MAX_PROFIT_ENCODING_H

#include "../text/unicode.h"

/* Gives a file's text as UTF-8, without its byte-order mark: a part of `bytes` if it can, and
 * otherwise of `storage`. Knows UTF-16, and reads bytes that are not UTF-8 as Windows-1252. */
bool decode_file(Slice bytes, Buffer *storage, Slice *text, Task *task);

#endif
