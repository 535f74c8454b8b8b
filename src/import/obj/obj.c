#include "import/obj/obj.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "mesh/closure.h"
#include "mesh/polygon.h"

#include <string.h>

/* A vertex in a smoothing group, whose normal is computed once all the faces have been read. */
typedef struct SmoothVertex {
    uint32_t position; /* an index into the file's positions */
    uint32_t group;
    uint32_t vertex;       /* an index into the mesh's vertices */
    vec3s weighted_normal; /* the face's normal, times its angle at this corner */
} SmoothVertex;

typedef MK_ARRAY(vec3s) VectorArray;

typedef struct Reader {
    MkWhere where;
    MkDiag *diag;
    const char *wanted_object;
    bool in_wanted_object;
    bool has_warned;
    uint32_t smoothing_group; /* 0 for none */
    VectorArray positions;
    VectorArray normals;
    VectorArray uvs;
    MkBuffer libraries, uses; /* become the mesh's members of the same names */
    MK_ARRAY(SmoothVertex) smoothed;
    MkMeshBuilder builder;
    /* These describe the face that is being read. */
    vec3s corners[MK_MAX_POLYGON_CORNERS];
    vec3s corner_normals[MK_MAX_POLYGON_CORNERS];
    vec2s corner_uvs[MK_MAX_POLYGON_CORNERS];
    uint32_t corner_positions[MK_MAX_POLYGON_CORNERS];
} Reader;

#define EXPORT_AGAIN MK_CURE "mend the line, or export the mesh again"

/* Returns NULL at the end of the line, or where a comment starts. */
static char *next_word(char **line) {
    char *word = *line + strspn(*line, " \t");
    if (*word == '\0' || *word == '#')
        return NULL;
    *line = word + strcspn(word, " \t#");
    const bool more = **line == ' ' || **line == '\t';
    **line = '\0';
    *line += more;
    return word;
}

static char *object_name(char *rest) {
    char *comment = strstr(rest, " #");
    if (comment)
        *comment = '\0';
    return mk_trim(rest);
}

/* Normalises a vector. Unlike cglm's function, this copes with the tiny normals of tiny faces. */
static vec3s normalise(vec3s vector) {
    const float largest = fmaxf(fabsf(vector.x), fmaxf(fabsf(vector.y), fabsf(vector.z)));
    return largest > 0 ? glms_vec3_normalize(glms_vec3_divs(vector, largest)) : vector;
}

/* A weight or a colour may follow the three numbers. A texture coordinate may have fewer. */
static bool read_vector(Reader *reader, char *line, VectorArray *list) {
    vec3s vector = glms_vec3_zero();
    for (int i = 0; i < 3; i++) {
        const char *word = next_word(&line);
        double number = 0;
        if (!word && i > 0 && list == &reader->uvs)
            break;
        if (!word)
            return mk_fail(reader->diag, "bad-obj", reader->where,
                           "three numbers are needed, not %d" EXPORT_AGAIN, i);
        if (strchr(word, ','))
            return mk_fail(reader->diag, "bad-obj", reader->where,
                           "'%s' has a comma" MK_CURE
                           "write decimals with a point, and part numbers with spaces",
                           word);
        if (!mk_parse_number(word, &number) || fabs(number) > MK_MAX_MAGNITUDE)
            return mk_fail(reader->diag, "bad-obj", reader->where,
                           "'%s' is not a finite number within %g" EXPORT_AGAIN, word,
                           MK_MAX_MAGNITUDE);
        vector.raw[i] = (float)number;
    }
    return mk_array_push(list, vector) || mk_fail_memory(reader->diag);
}

/* Indices count from 1, or back from the last entry if negative. */
static bool read_index(Reader *reader, const char *word, const VectorArray *list, const char *noun,
                       uint32_t *index) {
    const long count = (long)list->count;
    char *end = NULL;
    const long number = strtol(word, &end, 10);
    if (end == word || *end)
        return mk_fail(reader->diag, "bad-obj", reader->where,
                       "'%s' is not a %s number" EXPORT_AGAIN, word, noun);
    if (number == 0 || number > count || number < -count)
        return mk_fail(
            reader->diag, "bad-obj", reader->where,
            "there is no %s %s: they count from 1, and %ld came before this line" EXPORT_AGAIN,
            noun, word, count);
    *index = (uint32_t)(number > 0 ? number - 1 : count + number);
    return true;
}

/* Reads one corner of a face, which has the form v, v/vt, v//vn or v/vt/vn. */
static bool read_corner(Reader *reader, char *word, size_t corner) {
    uint32_t index = 0;
    if (!read_index(reader, strsep(&word, "/"), &reader->positions, "vertex", &index))
        return false;
    reader->corner_positions[corner] = index;
    reader->corners[corner] = reader->positions.items[index];
    reader->corner_normals[corner] = glms_vec3_zero();

    const char *texture = strsep(&word, "/");
    if (texture && texture[strspn(texture, "+-0123456789")])
        return mk_fail(reader->diag, "bad-obj", reader->where,
                       "'%s' is not a texture coordinate's number" EXPORT_AGAIN, texture);
    /* Some exporters write indices of texture coordinates without writing the coordinates. */
    const bool has_uv = texture && *texture && reader->uvs.count > 0 && strcmp(texture, "0") != 0;
    if (has_uv && !read_index(reader, texture, &reader->uvs, "texture coordinate", &index))
        return false;
    reader->corner_uvs[corner] = has_uv ? glms_vec2(reader->uvs.items[index]) : glms_vec2_zero();
    if (!word || !*word)
        return true;
    if (!read_index(reader, word, &reader->normals, "normal", &index))
        return false;
    reader->corner_normals[corner] = normalise(reader->normals.items[index]);
    return true;
}

/* Each face's contribution to a smooth normal is weighted by its angle at the vertex, so that the
 * result does not depend on how the surface is divided into faces. */
static float corner_angle(const vec3s *corners, size_t count, size_t i) {
    const vec3s to_previous =
        normalise(glms_vec3_sub(corners[(i + count - 1) % count], corners[i]));
    const vec3s to_next = normalise(glms_vec3_sub(corners[(i + 1) % count], corners[i]));
    return (float)acos(mk_clamp(glms_vec3_dot(to_previous, to_next), -1, 1));
}

static void add_face(Reader *reader, size_t count) {
    const vec3s flat = normalise(mk_polygon_normal(reader->corners, count));
    const uint32_t first = (uint32_t)reader->builder.vertices.count;
    for (size_t i = 0; i < count; i++) {
        const bool given = glms_vec3_norm2(reader->corner_normals[i]) > 0;
        const uint32_t vertex =
            mk_mesh_add_vertex(&reader->builder, reader->corners[i],
                               given ? reader->corner_normals[i] : flat, reader->corner_uvs[i]);
        if (!given && reader->smoothing_group) {
            const SmoothVertex smoothed = {
                reader->corner_positions[i], reader->smoothing_group, vertex,
                glms_vec3_scale(flat, corner_angle(reader->corners, count, i))};
            mk_array_push(&reader->smoothed, smoothed);
        }
    }
    mk_polygon_triangulate(reader->corners, count, first, &reader->builder);
}

static bool read_face(Reader *reader, char *line) {
    size_t count = 0;
    for (char *word; (word = next_word(&line)); count++) {
        if (count == MK_MAX_POLYGON_CORNERS)
            return mk_fail(reader->diag, "bad-obj", reader->where,
                           "a face may have at most %d corners" MK_CURE
                           "export the mesh as triangles",
                           MK_MAX_POLYGON_CORNERS);
        if (!read_corner(reader, word, count))
            return false;
    }
    if (count < 3)
        return mk_fail(reader->diag, "bad-obj", reader->where,
                       "a face needs three corners, not %zu" EXPORT_AGAIN, count);
    if (reader->in_wanted_object)
        add_face(reader, count);
    if (reader->builder.indices.count / 3 > MK_MAX_TRIANGLES)
        return mk_fail(reader->diag, "mesh-too-large", reader->where,
                       "a mesh may have at most %d triangles" MK_CURE "simplify it, or split it",
                       MK_MAX_TRIANGLES);
    return true;
}

/* Valid statements that are not drawn are skipped silently. Any other keyword gets a warning,
 * because it may be a damaged face. */
static void check_keyword(Reader *reader, const char *keyword) {
    static const char known[] = " o s g l p vt vp vc mg lod bmat bevel call con csh cstype ctech "
                                "curv curv2 deg end hole maplib "
                                "mtllib parm scrv sp stech step surf trim usemap usemtl c_interp "
                                "d_interp shadow_obj trace_obj ";
    if (!reader->has_warned && !strstr(known, mk_phrase(" %s ", keyword).text)) {
        mk_warn(reader->diag, "unknown-obj-statement", reader->where,
                "'%.40s' is not an OBJ statement, and is ignored" EXPORT_AGAIN, keyword);
        reader->has_warned = true;
    }
}

static bool read_statement(Reader *reader, char *line) {
    const char *keyword = next_word(&line);
    if (!keyword)
        return true;
    if (strcmp(keyword, "v") == 0)
        return read_vector(reader, line, &reader->positions);
    if (strcmp(keyword, "vn") == 0)
        return read_vector(reader, line, &reader->normals);
    if (strcmp(keyword, "f") == 0)
        return read_face(reader, line);
    if (strcmp(keyword, "vt") == 0)
        return read_vector(reader, line, &reader->uvs);
    if (strcmp(keyword, "mtllib") == 0)
        mk_buffer_pack_text(&reader->libraries, object_name(line));
    if (strcmp(keyword, "usemtl") == 0) {
        const size_t first = reader->builder.indices.count;
        mk_buffer_pack(&reader->uses, &first, sizeof first);
        mk_buffer_pack_text(&reader->uses, object_name(line));
    }
    check_keyword(reader, keyword);
    if (strcmp(keyword, "o") == 0 && reader->wanted_object)
        reader->in_wanted_object = strcmp(object_name(line), reader->wanted_object) == 0;
    if (strcmp(keyword, "s") == 0)
        reader->smoothing_group =
            strcmp(mk_trim(line), "on") == 0 ? 1 : (uint32_t)strtoul(line, NULL, 10);
    return true;
}

/* Returns the next statement, joining lines that end in a backslash, and adds the lines read to
 * `lines`. A line with a comment is never continued, because the comment may end in a Windows
 * path. */
static char *next_statement(char **text, int *lines) {
    char *statement = mk_next_line(text);
    for (char *line = statement; line; line = mk_next_line(text)) {
        ++*lines;
        char *trimmed = mk_trim(line);
        const size_t length = strlen(trimmed);
        if (length == 0 || trimmed[length - 1] != '\\' || strchr(trimmed, '#') || !*text)
            break;
        memset(trimmed + length - 1, ' ', (size_t)(*text - (trimmed + length - 1)));
    }
    return statement;
}

static int compare_smooth_vertices(const void *left, const void *right) {
    const SmoothVertex *a = left;
    const SmoothVertex *b = right;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    return a->vertex < b->vertex ? -1 : 1;
}

static void smooth_normals(Reader *reader) {
    SmoothVertex *smoothed = reader->smoothed.items;
    const size_t count = reader->smoothed.count;
    if (count == 0 || reader->builder.vertices.failed)
        return;
    qsort(smoothed, count, sizeof *smoothed, compare_smooth_vertices);
    for (size_t start = 0, end = 0; start < count; start = end) {
        vec3s sum = glms_vec3_zero();
        for (; end < count && smoothed[end].position == smoothed[start].position &&
               smoothed[end].group == smoothed[start].group;
             end++)
            sum = glms_vec3_add(sum, smoothed[end].weighted_normal);
        for (size_t i = start; i < end && glms_vec3_norm2(sum) > 0; i++)
            reader->builder.vertices.items[smoothed[i].vertex].normal = normalise(sum);
    }
}

static bool read_statements(Reader *reader, char *text) {
    for (int lines = 0;;) {
        reader->where.line = lines + 1;
        char *statement = next_statement(&text, &lines);
        if (!statement)
            break;
        if (!read_statement(reader, statement))
            return false;
    }
    if (reader->builder.indices.count == 0 && !reader->builder.indices.failed)
        return mk_fail(reader->diag, "bad-obj", MK_IN_FILE(reader->where.file),
                       "%s has no faces" MK_CURE "export it as a polygon mesh in OBJ format",
                       reader->wanted_object
                           ? mk_phrase("the object '%s'", reader->wanted_object).text
                           : "the file");
    smooth_normals(reader);
    return mk_array_check(&reader->smoothed, reader->diag) &&
           mk_buffer_check(&reader->libraries, reader->diag) &&
           mk_buffer_check(&reader->uses, reader->diag);
}

MkMesh *mk_obj_parse(char *text, const char *object, const char *path, MkDiag *diag) {
    Reader *reader = mk_alloc(1, sizeof *reader, diag);
    if (!reader)
        return NULL;
    reader->where = MK_IN_FILE(path);
    reader->diag = diag;
    reader->wanted_object = object;
    reader->in_wanted_object = !object;

    MkMesh *mesh = read_statements(reader, text) ? mk_mesh_finish(&reader->builder, diag) : NULL;
    if (mesh) {
        mesh->is_closed = mk_mesh_is_closed(mesh);
        mesh->has_uv = reader->uvs.count > 0;
        mesh->libraries = reader->libraries;
        mesh->uses = reader->uses;
    } else {
        mk_buffer_free(&reader->libraries);
        mk_buffer_free(&reader->uses);
    }
    mk_array_free(&reader->uvs);
    mk_mesh_builder_free(&reader->builder);
    mk_array_free(&reader->positions);
    mk_array_free(&reader->normals);
    mk_array_free(&reader->smoothed);
    free(reader);
    return mesh;
}

void mk_obj_list_objects(char *text, MkBuffer *names) {
    for (char *line; (line = mk_next_line(&text));) {
        const char *keyword = next_word(&line);
        if (keyword && strcmp(keyword, "o") == 0)
            mk_buffer_pack_text(names, object_name(line));
    }
}
