#include "jobs/export/obj_text.h"

#include "base/decimal.h"

void mk_obj_add_numbers(MkBuffer *out, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double number = mk_shortest_decimal(numbers[i]);
        mk_buffer_puts(out, " ");
        if (!mk_add_short_decimal(out, number))
            mk_buffer_printf(out, "%.9g", number);
    }
}

void mk_obj_add_statement(MkBuffer *out, const char *keyword, const float *numbers, size_t count) {
    mk_buffer_puts(out, keyword);
    mk_obj_add_numbers(out, numbers, count);
    mk_buffer_puts(out, "\n");
}

MkPhrase mk_obj_plain_name(const char *name) {
    MkPhrase plain = mk_phrase("%s", *name ? name : "_");
    for (char *letter = plain.text; *letter; letter++)
        if ((unsigned char)*letter < ' ' || *letter == '#' || *letter == '\\')
            *letter = '_';
    return plain;
}
