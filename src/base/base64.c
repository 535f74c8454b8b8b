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
    uint32_t pending_bits = 0;
    int bits = 0;
    for (const char *digit; *text && (digit = strchr(digits, *text)); text++) {
        pending_bits = pending_bits << 6 | (uint32_t)(digit - digits);
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            mk_buffer_add(out, &(unsigned char){(unsigned char)(pending_bits >> bits)}, 1);
        }
    }
}
