/* Scratch folders, files and commands. */
#include "support.h"

#include "base/path.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Owned {
    void *object;
    void (*release)(void *);
} Owned;

static MK_ARRAY(Owned) owned;
static MkPath scratch;

void *until_the_end(void *object, void (*release)(void *)) {
    assert_non_null(object);
    assert_true(mk_array_push(&owned, (Owned){object, release}));
    return object;
}

int enter_scratch(void **state) {
    (void)state;
    scratch = mk_path("%s/manikin-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    return mkdtemp(scratch.text) ? chdir(scratch.text) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int leave_scratch(void **state) {
    (void)state;
    for (size_t i = owned.count; i-- > 0;)
        owned.items[i].release(owned.items[i].object);
    mk_array_free(&owned);
    return chdir("/") || nftw(scratch.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static const char *format_text(const char *format, va_list arguments) {
    char *text = NULL;
    assert_true(vasprintf(&text, format, arguments) >= 0);
    return until_the_end(text, free);
}

const char *text_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(format, arguments);
    va_end(arguments);
    return text;
}

void put_bytes(const char *path, const void *bytes, size_t size) {
    if (!mk_path_is_folder(mk_path_folder(path).text))
        run(0, "mkdir -p '%s'", mk_path_folder(path).text);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void put(const char *path, const char *text) {
    put_bytes(path, text, strlen(text));
}

static const char *read_stream(FILE *file) {
    MkBuffer text = {0};
    char block[4096];
    rewind(file);
    mk_buffer_puts(&text, "");
    for (size_t got; (got = fread(block, 1, sizeof block, file)) > 0;)
        mk_buffer_add(&text, block, got);
    fclose(file);
    return until_the_end(text.data, free);
}

const char *slurp(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        fail_msg("cannot read %s", path);
    return read_stream(file);
}

bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

const char *in_checkout(const char *path) {
    return text_of("%s/%s", getenv("ROOT"), path);
}

Run run(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Run result = {.command = format_text(format, arguments)};
    va_end(arguments);

    FILE *out = tmpfile();
    FILE *err = tmpfile();
    assert_true(out && err);
    const pid_t child = fork();
    if (child == 0) {
        dup2(fileno(out), STDOUT_FILENO);
        dup2(fileno(err), STDERR_FILENO);
        if (freopen("/dev/null", "r", stdin))
            execl("/bin/sh", "sh", "-c", result.command, NULL);
        _exit(127);
    }
    int ending = 0;
    struct rusage usage;
    assert_int_equal(wait4(child, &ending, 0, &usage), child);
    result.status = WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending);
    result.peak_mib = usage.ru_maxrss / 1024;
    result.out = read_stream(out);
    result.err = read_stream(err);
    if (result.status != status) {
        fprintf(stderr, "%s%s", result.out, result.err);
        fail_msg("status %d, not %d: %s", result.status, status, result.command);
    }
    return result;
}

const char *jq(const char *filter, const char *path) {
    const char *out = run(0, "jq -c '%s' '%s'", filter, path).out;
    return text_of("%.*s", (int)strlen(out) - 1, out);
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line) {
    if ((strstr(text, part) != NULL) == wanted)
        return;
    fprintf(stderr, "\"%s\" should %sbe in:\n%.3000s\n", part, wanted ? "" : "not ", text);
    _fail(file, line);
}

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (fabs(actual - expected) <= tolerance)
        return;
    fprintf(stderr, "%.9g is not within %g of %.9g\n", actual, tolerance, expected);
    _fail(file, line);
}

void put_json(const char *path, const char *text) {
    char *json = until_the_end(strdup(text), free);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    put(path, json);
}

bool has_osmesa(void) {
    return *run(0, "/sbin/ldconfig -p | sed -n /libOSMesa/p").out != '\0';
}

void require_osmesa(void) {
    if (!has_osmesa())
        skip();
}
