#include "import/obj/mtl.h"

#include "base/limits.h"

#include <stdlib.h>
#include <string.h>

typedef enum Statement { NEWMTL, KD, KS, KE, NS, D, TR, MAP_KD } Statement;

static const char *const statements[] = {"newmtl", "Kd", "Ks",     "Ke", "Ns",
                                         "d",      "Tr", "map_Kd", NULL};

static char *next_word(char **line) {
    char *word = *line + strspn(*line, " \t");
    *line = word + strcspn(word, " \t");
    if (**line)
        *(*line)++ = '\0';
    return word;
}

/* Reads up to three numbers and returns their count. It stops before any word that is no number. */
static size_t take_numbers(char **line, float numbers[3]) {
    size_t count = 0;
    for (char *end = NULL; count < 3; *line = end) {
        const double number = strtod(*line, &end);
        if (end == *line || (*end && !strchr(" \t", *end)) || !(fabs(number) <= MK_MAX_MAGNITUDE))
            break;
        numbers[count++] = (float)number;
    }
    return count;
}

/* Reads a map_Kd statement. Options come before the file's name, which may contain spaces. */
static void read_map(char *line, MkMtlEntry *entry, MkWhere where, MkDiag *diag) {
    while (*(line = mk_trim(line)) == '-') {
        const char *option = next_word(&line);
        float numbers[3] = {1, 1, 1};
        if (take_numbers(&line, numbers) == 0)
            next_word(&line);
        if (strcmp(option, "-s") == 0)
            entry->finish.repeat = (vec2s){{numbers[0], numbers[1]}};
        if (strcmp(option, "-o") == 0 &&
            (numbers[0] != floorf(numbers[0]) || numbers[1] != floorf(numbers[1])))
            mk_warn(diag, "mtl-offset", where,
                    "a map's -o is not applied" MK_CURE
                    "move the mesh's texture coordinates instead");
    }
    const size_t length = strlen(line);
    if (length >= 2 && line[0] == '"' && line[length - 1] == '"') {
        line[length - 1] = '\0';
        line++;
    }
    entry->map = *line ? line : NULL;
    entry->map_line = where.line;
}

static bool read_value(char *line, Statement statement, MkMtlEntry *entry) {
    line = mk_trim(line);
    if (strncmp(line, "xyz ", 4) == 0 || strncmp(line, "-halo ", 6) == 0)
        next_word(&line);
    /* Some exporters write a shininess of nan, which is ignored. They also disagree on whether Tr
     * means transparency or opacity, so d takes precedence. */
    if (strncmp(line, "spectral ", 9) == 0 || (statement == NS && strcasestr(line, "nan")) ||
        (statement == TR && entry->has_d))
        return true;
    entry->has_d |= statement == D;
    vec3s value = glms_vec3_zero();
    const size_t count = take_numbers(&line, value.raw);
    if (statement <= KE)
        *(statement == KD   ? &entry->material.kd
          : statement == KS ? &entry->material.ks
                            : &entry->finish.emission) =
            count == 1 ? glms_vec3_broadcast(value.x) : value;
    else if (statement == NS)
        entry->material.shininess = fmaxf(value.x, 0);
    else
        entry->finish.opacity = glm_clamp_zo(statement == D ? value.x : 1 - value.x);
    entry->finish.blends = entry->finish.opacity < 1;
    return count == 1 || (count == 3 && statement <= KE);
}

bool mk_mtl_parse(char *text, const char *path, MkMtlEntryArray *entries, MkDiag *diag) {
    MkMtlEntry *entry = NULL;
    MkWhere where = MK_IN_FILE(path);
    for (char *line; (line = mk_next_line(&text));) {
        where.line++;
        char *comment = strstr(line, " #");
        if (comment)
            *comment = '\0';
        const int statement = mk_word_index(statements, next_word(&line));
        if (statement == NEWMTL) {
            const MkMtlEntry fresh = {.name = mk_trim(line),
                                      .material = {.kd = {{1, 1, 1}}, .shininess = 10},
                                      .finish = MK_PLAIN_FINISH};
            if (!mk_array_push(entries, fresh))
                return mk_fail_memory(diag);
            entry = mk_array_last(entries);
        } else if (entry && statement == MAP_KD) {
            read_map(line, entry, where, diag);
        } else if (entry && statement >= 0 && !read_value(line, (Statement)statement, entry)) {
            return mk_fail(diag, "bad-mtl", where,
                           "%s needs %s" MK_CURE "write plain numbers, with a point for decimals",
                           statements[statement],
                           statement <= KE ? "one or three numbers" : "one number");
        }
    }
    return true;
}
