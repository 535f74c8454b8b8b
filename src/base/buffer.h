/* A growing run of bytes: text, a file's content, or a message. */
#pragma once

#include "base/array.h"

/* Zero is an empty buffer. Running out of memory sets `failed` and drops what follows, so a writer
 * checks once, at the end. A NUL always follows the data. */
typedef struct MkBuffer {
    char *data;
    size_t size;
    size_t capacity;
    bool failed;
} MkBuffer;

/* Grows by `size` bytes for the caller to fill, and returns them; or NULL. */
void *mk_buffer_extend(MkBuffer *buffer, size_t size);

bool mk_buffer_add(MkBuffer *buffer, const void *bytes, size_t size);
void mk_buffer_puts(MkBuffer *buffer, const char *text);
void mk_buffer_printf(MkBuffer *buffer, const char *format, ...) MK_PRINTF(2, 3);
void mk_buffer_truncate(MkBuffer *buffer, size_t size);

/* Never NULL. */
const char *mk_buffer_text(const MkBuffer *buffer);

/* Reports a failed buffer as being out of memory. */
bool mk_buffer_check(const MkBuffer *buffer, MkDiag *diag);

void mk_buffer_free(MkBuffer *buffer);

/* Packing joins several runs of bytes into one message, and a cursor takes them out in order. */
typedef struct MkBytes {
    const char *data;
    size_t size;
} MkBytes;

void mk_buffer_pack(MkBuffer *buffer, const void *bytes, size_t size);
void mk_buffer_pack_text(MkBuffer *buffer, const char *text);
MkBytes mk_buffer_bytes(const MkBuffer *buffer);

/* A NUL follows the bytes, which may be unaligned. Past the end they are empty. */
MkBytes mk_unpack(MkBytes *cursor);

/* The same for the items of an MK_ARRAY. Unpacking appends them, and gives false if memory runs
 * out. */
#define mk_buffer_pack_array(buffer, array)                                                        \
    (mk_buffer_pack(buffer, (array)->items, (array)->count * MK_ITEM_SIZE(array)),                 \
     (buffer)->failed |= (array)->failed)
#define mk_array_append_bytes(array, bytes)                                                        \
    mk_array_append(array, (bytes).data, (bytes).size / MK_ITEM_SIZE(array))
/* False if the next run is not exactly `size` bytes long. */
bool mk_unpack_into(MkBytes *cursor, void *record, size_t size);
