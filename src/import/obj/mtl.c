#include "import/obj/mtl.h"

#include "base/limits.h"
#include "import/obj/statement.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The statements that take numbers. The colours come first. */
typedef enum Property { KD, KS, KE, KA, TF, NS, D, TR, NI, ILLUM, PROPERTY_COUNT } Property;

static const char *const property_keywords[] = {"Kd", "Ks", "Ke", "Ka",    "Tf", "Ns",
                                                "d",  "Tr", "Ni", "illum", NULL};
static const char *const map_keywords[MK_MAP_COUNT + 1] = {"map_Kd", "map_Ke", "map_d", NULL};

/* Below this exponent, a highlight of full strength would wash out the whole lit side. */
static const float ROUGH_SHININESS = 5;

typedef struct Value {
    vec3s numbers;
    int line; /* 0 if the material has no such statement */
} Value;

typedef struct Reader {
    MkWhere where;
    MkDiag *diag;
    MkMtlEntry *entry; /* the material that is being read, or NULL */
    Value values[PROPERTY_COUNT];
    MkPhrase unapplied; /* a list of keywords and options, each in quotes */
    int first_unapplied_line;
    bool has_damage, has_opaque_tr, has_byte_color;
} Reader;

const char *mk_mtl_map_keyword(MkMapRole role) {
    return map_keywords[role];
}

static void add_unapplied(Reader *reader, const char *name, int line) {
    const MkPhrase quoted = mk_phrase("'%.40s'", name);
    if (reader->first_unapplied_line == 0 || line < reader->first_unapplied_line)
        reader->first_unapplied_line = line;
    if (!strstr(reader->unapplied.text, quoted.text))
        reader->unapplied = mk_phrase("%s%s%s", reader->unapplied.text,
                                      *reader->unapplied.text ? ", " : "", quoted.text);
}

/* Reads up to `most` numbers and returns their count. It stops before any word that is no number.
 */
static size_t take_numbers(char **line, float *numbers, size_t most) {
    size_t count = 0;
    for (char *end = NULL; count < most; *line = end) {
        const double number = strtod(*line, &end);
        if (end == *line || (*end && !strchr(" \t", *end) && (*end != '#' || end[-1] == '.')) ||
            !(fabs(number) <= MK_MAX_MAGNITUDE))
            break;
        numbers[count++] = (float)number;
    }
    return count;
}

/* Steps over the next word if it is this one. */
static bool take_word(char **line, const char *word) {
    char *start = *line + strspn(*line, " \t");
    const size_t length = strlen(word);
    const bool matches = strcspn(start, " \t") == length && strncasecmp(start, word, length) == 0;
    if (matches)
        *line = start + length;
    return matches;
}

static bool take_switch(char **line, bool usual) {
    if (take_word(line, "on") || take_word(line, "1"))
        return true;
    return !take_word(line, "off") && !take_word(line, "0") && usual;
}

/* Returns MK_TEXTURE_ALL for the depth channel, which no picture has. */
static MkTextureChannel take_channel(char **line) {
    static const char *const letters[] = {"r", "g", "b", "m", "l", NULL};
    const char *word = mk_obj_next_word(line);
    return (MkTextureChannel)(MK_TEXTURE_RED + (word ? mk_word_index(letters, word) : -1));
}

/* Returns whether the option is applied, or asks for what happens anyway. */
static bool read_map_option(char **line, const char *option, MkMapRole role, MkMtlEntry *entry) {
    MkMap *map = &entry->finish.maps[role];
    vec3s numbers = glms_vec3_zero();
    if (strcasecmp(option, "-s") == 0 || strcasecmp(option, "-o") == 0) {
        const bool is_scale = strcasecmp(option, "-s") == 0;
        numbers = glms_vec3_broadcast(is_scale ? 1 : 0);
        const size_t count = take_numbers(line, numbers.raw, 3);
        *(is_scale ? &map->repeat : &map->offset) = glms_vec2(numbers);
        return count > 0;
    }
    if (strcasecmp(option, "-clamp") == 0) {
        map->wraps[0] = map->wraps[1] = take_switch(line, true) ? MK_WRAP_CLAMP : MK_WRAP_REPEAT;
        return true;
    }
    if (strcasecmp(option, "-imfchan") == 0) {
        const MkTextureChannel channel = take_channel(line);
        const bool applies = role == MK_MAP_OPACITY && channel != MK_TEXTURE_ALL;
        if (applies)
            entry->map_files[role].channel = channel;
        return applies;
    }
    if (strcasecmp(option, "-blendu") == 0 || strcasecmp(option, "-blendv") == 0)
        return take_switch(line, true);
    if (strcasecmp(option, "-cc") == 0)
        return !take_switch(line, true);
    if (strcasecmp(option, "-mm") == 0) {
        numbers.y = 1;
        take_numbers(line, numbers.raw, 2);
        return numbers.x == 0 && numbers.y == 1;
    }
    /* Any other option has numbers or one word, and the last word of all is the file's name. */
    if (take_numbers(line, numbers.raw, 3) == 0 && strpbrk(mk_trim(*line), " \t"))
        mk_obj_next_word(line);
    return (strcasecmp(option, "-t") == 0 && glms_vec3_eq(numbers, 0)) ||
           (strcasecmp(option, "-bm") == 0 && numbers.x == 1);
}

/* Options come before the file's name, which may contain spaces. */
static void read_map(Reader *reader, char *line, MkMapRole role) {
    MkMtlMapFile *file = &reader->entry->map_files[role];
    reader->entry->finish.maps[role] = (MkMap)MK_NO_MAP;
    *file = (MkMtlMapFile){.channel = role == MK_MAP_OPACITY ? MK_TEXTURE_ALPHA_OR_LUMINANCE
                                                             : MK_TEXTURE_ALL,
                           .line = reader->where.line};
    /* An option has no dot in it, unlike a file whose name starts with a dash. */
    while (*(line = mk_trim(line)) == '-' && line[strcspn(line, ". \t")] != '.') {
        const char *option = mk_obj_next_word(&line);
        if (!read_map_option(&line, option, role, reader->entry))
            add_unapplied(reader, option, file->line);
    }
    /* Some exporters write a dot for a map that has no file. */
    if (*line && strncmp(line, "# ", 2) != 0 && strcmp(line, ".") != 0)
        file->name = line;
}

static bool read_property(Reader *reader, char *line, Property property) {
    const char *keyword = property_keywords[property];
    const bool is_drawn = property <= KE || (property >= NS && property <= TR);
    if (take_word(&line, "spectral")) {
        if (property != KA)
            add_unapplied(reader, mk_phrase("%s spectral", keyword).text, reader->where.line);
        return true;
    }
    /* These forms are read as if they were plain. */
    take_word(&line, "xyz");
    const bool is_halo = take_word(&line, "-halo");
    vec3s numbers = glms_vec3_zero();
    const size_t count = take_numbers(&line, numbers.raw, 3);
    if (is_halo && numbers.x < 1)
        add_unapplied(reader, "-halo", reader->where.line);
    const bool is_nan = strcasestr(line, "nan") != NULL;
    line[strcspn(line, "#")] = '\0';
    line = mk_trim(line);
    /* Such a colour would turn the part black. */
    const bool is_negative =
        property == KD && glms_vec3_min(numbers) < 0 && glms_vec3_max(numbers) <= 0;
    if (!is_negative && (count == 3 || (count == 1 && (property > TF || !*line)))) {
        reader->values[property] =
            (Value){count == 1 ? glms_vec3_broadcast(numbers.x) : numbers, reader->where.line};
        return true;
    }
    /* Some exporters write a shininess of nan for a material that has none. */
    if (!is_drawn || (property == NS && is_nan) || (property == TR && reader->values[D].line))
        return true;
    const char *needed = is_negative      ? "numbers from 0 to 1"
                         : property <= KE ? "one or three numbers"
                                          : "one number";
    if (strchr(line, ','))
        return mk_fail(reader->diag, "bad-mtl", reader->where,
                       "%s needs %s" MK_CURE "write plain numbers, with a point for decimals",
                       keyword, needed);
    if (!reader->has_damage)
        mk_warn(reader->diag, "damaged-mtl", reader->where,
                "%s needs %s, so this line and any like it are ignored" MK_CURE
                "mend the line, or export the mesh again",
                keyword, needed);
    reader->has_damage = true;
    return true;
}

static vec3s value_or(const Reader *reader, Property property, float fallback) {
    const Value *value = &reader->values[property];
    return value->line ? value->numbers : glms_vec3_broadcast(fallback);
}

/* Exporters disagree on whether Tr means transparency or opacity, so d takes precedence. */
static float opacity_of(Reader *reader) {
    const Value *tr = &reader->values[TR];
    if (reader->values[D].line || !tr->line)
        return glm_clamp_zo(value_or(reader, D, 1).x);
    if (tr->numbers.x < 1)
        return glm_clamp_zo(1 - tr->numbers.x);
    if (!reader->has_opaque_tr)
        mk_note(reader->diag, "mtl-tr", (MkWhere){reader->where.file, tr->line, NULL},
                "'Tr 1' would hide the material, so it is taken to mean opaque" MK_CURE
                "write 'd 1' for opaque, or 'd 0' for invisible");
    reader->has_opaque_tr = true;
    return 1;
}

static void scale_byte_colors(Reader *reader, MkMtlEntry *entry) {
    if (glms_vec3_max(entry->material.kd) <= MK_BYTE_SCALE_THRESHOLD)
        return;
    if (!reader->has_byte_color)
        mk_note(reader->diag, "byte-colours",
                (MkWhere){reader->where.file, reader->values[KD].line, NULL},
                "this colour is far above 1, so it is read as 0 to 255" MK_CURE
                "write colours from 0 to 1");
    reader->has_byte_color = true;
    entry->material.kd = glms_vec3_divs(entry->material.kd, 255);
    if (glms_vec3_max(entry->material.ks) > 1)
        entry->material.ks = glms_vec3_divs(entry->material.ks, 255);
}

/* Nearly every exporter writes Ka, Tf, Ni and illum, so they are named only if they ask for
 * something that the picture lacks. */
static void find_unapplied_properties(Reader *reader, const MkMtlEntry *entry) {
    const vec3s ambient = value_or(reader, KA, 0);
    const vec3s filter = value_or(reader, TF, 1);
    const float model = value_or(reader, ILLUM, 2).x;
    const bool is_unapplied[PROPERTY_COUNT] = {
        [KA] = !glms_vec3_eq_all(ambient) && !glms_vec3_eqv(ambient, value_or(reader, KD, 1)),
        [TF] = !glms_vec3_eq(filter, 1) && !glms_vec3_eq(filter, entry->finish.opacity),
        [NI] = entry->finish.blends && value_or(reader, NI, 1).x != 1,
        [ILLUM] = model != 1 && model != 2};
    for (Property property = 0; property < PROPERTY_COUNT; property++)
        if (is_unapplied[property])
            add_unapplied(reader, property_keywords[property], reader->values[property].line);
}

/* Statements come in any order, so they are combined only when the material ends. */
static void finish_entry(Reader *reader) {
    MkMtlEntry *entry = reader->entry;
    if (!entry)
        return;
    MkMaterial *material = &entry->material;
    material->kd = value_or(reader, KD, 1);
    /* The illumination models 0 and 1 have no highlight. */
    material->ks = value_or(reader, ILLUM, 2).x < 2 ? glms_vec3_zero() : value_or(reader, KS, 0);
    material->shininess = fmaxf(value_or(reader, NS, 10).x, 0);
    scale_byte_colors(reader, entry);
    /* A rough surface spreads the same light more widely, so its highlight is dimmer. */
    if (material->shininess < ROUGH_SHININESS)
        material->ks =
            glms_vec3_scale(material->ks, (material->shininess + 1) / (ROUGH_SHININESS + 1));
    entry->finish.emission = value_or(reader, KE, 0);
    entry->finish.opacity = opacity_of(reader);
    entry->finish.blends = entry->finish.opacity < 1;
    find_unapplied_properties(reader, entry);
    memset(reader->values, 0, sizeof reader->values);
}

static bool read_statement(Reader *reader, char *line, MkMtlEntryArray *entries) {
    const char *keyword = mk_obj_next_word(&line);
    if (!keyword)
        return true;
    if (strcasecmp(keyword, "newmtl") == 0) {
        finish_entry(reader);
        const MkMtlEntry fresh = {
            .name = mk_trim(line), .line = reader->where.line, .finish = MK_PLAIN_FINISH};
        if (!mk_array_push(entries, fresh))
            return mk_fail_memory(reader->diag);
        reader->entry = mk_array_last(entries);
        return true;
    }
    const int property = mk_word_index(property_keywords, keyword);
    const int role = mk_word_index(map_keywords, keyword);
    if (reader->entry && property >= 0)
        return read_property(reader, line, (Property)property);
    if (reader->entry && role >= 0)
        read_map(reader, line, (MkMapRole)role);
    else
        add_unapplied(reader, keyword, reader->where.line);
    return true;
}

bool mk_mtl_parse(char *text, const char *path, MkMtlEntryArray *entries, MkDiag *diag) {
    Reader reader = {.where = MK_IN_FILE(path), .diag = diag};
    /* Lines are not joined at a backslash, because a map with no file may be a Windows folder. */
    for (char *line; (line = mk_next_line(&text));) {
        reader.where.line++;
        if (!read_statement(&reader, line, entries))
            return false;
    }
    finish_entry(&reader);
    if (*reader.unapplied.text)
        mk_note(diag, "mtl-not-applied", (MkWhere){path, reader.first_unapplied_line, NULL},
                "Manikin does not apply %s" MK_CURE
                "to see the effect, bake it into the picture of map_Kd",
                reader.unapplied.text);
    return true;
}
