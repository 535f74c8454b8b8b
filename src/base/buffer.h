/* A growable byte buffer, for text, a file's content or a message. */
#pragma once

#include "base/array.h"

#include <string.h>

/* A zeroed buffer is empty. Running out of memory sets `failed` and drops whatever is added later,
 * so a writer checks once, at the end. A NUL always follows the data. */
typedef struct MkBuffer {
    char *data;
    size_t size;
    size_t capacity;
    bool failed;
} MkBuffer;

/* Appends `size` bytes for the caller to fill and returns them, or NULL if memory runs out. */
void *mk_buffer_extend(MkBuffer *buffer, size_t size);

bool mk_buffer_add(MkBuffer *buffer, const void *bytes, size_t size);

/* This is inline so that a literal's length is known, and a short one is copied without a call. */
static inline void mk_buffer_puts(MkBuffer *buffer, const char *text) {
    const size_t size = strlen(text);
    void *room = mk_buffer_extend(buffer, size);
    if (room != NULL)
        memcpy(room, text, size);
}

void mk_buffer_printf(MkBuffer *buffer, const char *format, ...) MK_PRINTF(2, 3);
void mk_buffer_truncate(MkBuffer *buffer, size_t size);

/* Returns the content as a string, which is "" rather than NULL for an empty buffer. */
const char *mk_buffer_text(const MkBuffer *buffer);

/* Returns false, and reports to `diag`, if memory ran out while the buffer was being filled. */
bool mk_buffer_check(const MkBuffer *buffer, MkDiag *diag);

void mk_buffer_free(MkBuffer *buffer);

/* A view of bytes that something else owns. */
typedef struct MkBytes {
    const char *data;
    size_t size;
} MkBytes;

/* Packing appends a field with its length in front, so that one buffer can hold several fields.
 * mk_unpack reads them back in order. */
void mk_buffer_pack(MkBuffer *buffer, const void *bytes, size_t size);
void mk_buffer_pack_text(MkBuffer *buffer, const char *text);
MkBytes mk_buffer_bytes(const MkBuffer *buffer);

/* Returns the next packed field and advances the cursor. The field is followed by a NUL and may be
 * unaligned. Past the last field, the result is empty. */
MkBytes mk_unpack(MkBytes *cursor);

/* The first macro packs an MK_ARRAY's items as one field. The second appends such a field's items
 * to an array, and gives false if memory runs out. */
#define mk_buffer_pack_array(buffer, array)                                                        \
    (mk_buffer_pack(buffer, (array)->items, (array)->count * MK_ITEM_SIZE(array)),                 \
     (buffer)->failed |= (array)->failed)
#define mk_array_append_bytes(array, bytes)                                                        \
    mk_array_append(array, (bytes).data, (bytes).size / MK_ITEM_SIZE(array))

/* Copies the next field into `record`. Returns false if it is not exactly `size` bytes long. */
bool mk_unpack_into(MkBytes *cursor, void *record, size_t size);

bool mk_bytes_start_with(MkBytes bytes, const char *text);

/* Returns the length of the UTF-8 byte order mark that the bytes start with, or 0. */
size_t mk_byte_order_mark_size(MkBytes bytes);
