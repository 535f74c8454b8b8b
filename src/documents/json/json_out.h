/* Building and writing JSON. Each builder returns NULL when memory runs out and takes over the
 * references that it is given, NULL among them, so that only the final write needs checking. */
#pragma once

#include "base/buffer.h"
#include "image/image.h"

#include <jansson.h>

/* Whole numbers are written without a fraction. */
json_t *mk_json_number(double number);

/* Gives null unless the number is known. */
json_t *mk_json_optional_number(bool is_known, double number);
/* With the fewest digits that give the same float back. */
json_t *mk_json_float(float number);
json_t *mk_json_floats(const float *numbers, size_t count);

/* [x, y, width, height], or null if it is empty. */
json_t *mk_json_rect(MkRect rect);

/* Bytes that are not UTF-8, as a file name may have, become U+FFFD. NULL becomes null. */
json_t *mk_json_text(const char *text);

json_t *mk_json_append(json_t *list, json_t *item);
json_t *mk_json_set(json_t *object, const char *key, json_t *value);

/* Each releases the tree. A file has its first two levels open, with one entry to a line; a line
 * and a value have no line break within, and a value none at its end. */
void mk_json_write(json_t *tree, MkBuffer *out);
void mk_json_write_line(json_t *tree, MkBuffer *out);
void mk_json_write_value(json_t *tree, MkBuffer *out);
