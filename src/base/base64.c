#include "base/base64.h"

#include <stdint.h>
#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void mk_base64_encode(MkBytes bytes, MkBuffer *out) {
    char *to = mk_buffer_extend(out, (bytes.size + 2) / 3 * 4);
    for (size_t at = 0; to && at < bytes.size; at += 3) {
        const size_t count = bytes.size - at < 3 ? bytes.size - at : 3;
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)(unsigned char)bytes.data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            *to++ = (char)(i <= count ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
}

void mk_base64_decode(const char *text, MkBuffer *out) {
    uint8_t values[256] = {0};
    for (uint8_t i = 0; digits[i]; i++)
        values[(uint8_t)digits[i]] = i;
    const size_t length = strspn(text, digits);
    char *to = mk_buffer_extend(out, length * 3 / 4);
    uint32_t pending_bits = 0;
    int bits = 0;
    for (size_t at = 0; to && at < length; at++) {
        pending_bits = pending_bits << 6 | values[(uint8_t)text[at]];
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            *to++ = (char)(pending_bits >> bits);
        }
    }
}
