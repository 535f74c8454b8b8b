#include "base/buffer.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reserve(MkBuffer *buffer, size_t more) {
    if (buffer->failed || more > SIZE_MAX / 4 - buffer->size)
        return false;
    const size_t needed = buffer->size + more + 1;
    if (buffer->data && needed <= buffer->capacity)
        return true;
    const size_t doubled = buffer->capacity * 2 + 64;
    const size_t capacity = needed > doubled ? needed : doubled;
    char *data = realloc(buffer->data, capacity);
    if (!data)
        return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void *mk_buffer_extend(MkBuffer *buffer, size_t size) {
    if (!reserve(buffer, size)) {
        buffer->failed = true;
        return NULL;
    }
    char *room = buffer->data + buffer->size;
    buffer->size += size;
    room[size] = '\0';
    return room;
}

bool mk_buffer_add(MkBuffer *buffer, const void *bytes, size_t size) {
    void *room = mk_buffer_extend(buffer, size);
    if (room && size > 0)
        memcpy(room, bytes, size);
    return room != NULL;
}

void mk_buffer_printf(MkBuffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *room = mk_buffer_extend(buffer, length);
    if (!room)
        return;
    va_start(arguments, format);
    vsnprintf(room, length + 1, format, arguments);
    va_end(arguments);
}

void mk_buffer_truncate(MkBuffer *buffer, size_t size) {
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = '\0';
    }
}

const char *mk_buffer_text(const MkBuffer *buffer) {
    return buffer->data ? buffer->data : "";
}

bool mk_buffer_check(const MkBuffer *buffer, MkDiag *diag) {
    return !buffer->failed || mk_fail_memory(diag);
}

void mk_buffer_free(MkBuffer *buffer) {
    free(buffer->data);
    *buffer = (MkBuffer){0};
}

void mk_buffer_pack(MkBuffer *buffer, const void *bytes, size_t size) {
    mk_buffer_add(buffer, &size, sizeof size);
    mk_buffer_add(buffer, bytes, size);
    mk_buffer_add(buffer, "", 1);
}

void mk_buffer_pack_text(MkBuffer *buffer, const char *text) {
    mk_buffer_pack(buffer, text, text ? strlen(text) : 0);
}

MkBytes mk_buffer_bytes(const MkBuffer *buffer) {
    return (MkBytes){mk_buffer_text(buffer), buffer->size};
}

MkBytes mk_unpack(MkBytes *cursor) {
    size_t size = 0;
    if (cursor->size > sizeof size)
        memcpy(&size, cursor->data, sizeof size);
    if (cursor->size <= sizeof size || size >= cursor->size - sizeof size) {
        cursor->size = 0;
        return (MkBytes){"", 0};
    }
    const MkBytes field = {cursor->data + sizeof size, size};
    cursor->data += sizeof size + size + 1;
    cursor->size -= sizeof size + size + 1;
    return field;
}

bool mk_unpack_into(MkBytes *cursor, void *record, size_t size) {
    const MkBytes field = mk_unpack(cursor);
    if (field.size == size)
        memcpy(record, field.data, size);
    return field.size == size;
}

bool mk_bytes_start_with(MkBytes bytes, const char *text) {
    return bytes.size >= strlen(text) && memcmp(bytes.data, text, strlen(text)) == 0;
}

size_t mk_byte_order_mark_size(MkBytes bytes) {
    return mk_bytes_start_with(bytes, "\xEF\xBB\xBF") ? 3 : 0;
}
