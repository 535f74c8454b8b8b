/* Writes video through ffmpeg, which is started without a shell and never sees the user's file
 * name. */
#include "image/film/writer.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Encoder {
    pid_t pid;
    int input;
    int error_log; /* an in-memory file that receives ffmpeg's stderr */
} Encoder;

/* Left alone, ffmpeg converts colours by BT.601 and does not say so, and players then guess from
 * the film's size. So we name the conversion, and tag the film with it and with our pictures' sRGB
 * curve. Older versions of ffmpeg take the tags from the options, and newer ones from the frames.
 */
#define COLOR_FILTERS                                                                              \
    "out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,"                              \
    "setparams=colorspace=bt709:range=tv:color_primaries=bt709:color_trc=iec61966-2-1"
#define COLOR_OPTIONS                                                                              \
    "-colorspace bt709 -color_range tv -color_primaries bt709 -color_trc iec61966-2-1"

/* Starts ffmpeg, and returns 0 or an errno value. The output file is ffmpeg's stdout, which it
 * reopens as /dev/stdout so that it can seek. */
static int spawn(Encoder *encoder, const MkFilmWriter *writer, int input, int output) {
    const bool is_webm = mk_path_has_extension(writer->path, ".webm");
    const char *container = is_webm                                       ? "webm"
                            : mk_path_has_extension(writer->path, ".mkv") ? "matroska"
                            : mk_path_has_extension(writer->path, ".mov") ? "mov"
                                                                          : "mp4";
    const bool has_alpha = writer->frame_layout.format == MK_PIXELS_RGBA;
    MkPhrase line = mk_phrase(
        "ffmpeg -v error -y -f rawvideo -pix_fmt %s -s %dx%d -r %.9g -i pipe:0 -vf "
        "scale=ceil(iw/2)*2:ceil(ih/2)*2:" COLOR_FILTERS " " COLOR_OPTIONS
        " -pix_fmt %s -fflags +bitexact -f %s /dev/stdout",
        has_alpha ? "rgba" : "rgb24", writer->frame_layout.width, writer->frame_layout.height,
        writer->fps, has_alpha && is_webm ? "yuva420p" : "yuv420p", container);
    char *arguments[48] = {0};
    char *rest = line.text;
    for (size_t i = 0; rest; i++)
        arguments[i] = strsep(&rest, " ");

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, 0);
    posix_spawn_file_actions_adddup2(&actions, output, 1);
    posix_spawn_file_actions_adddup2(&actions, encoder->error_log, 2);
    const int error = posix_spawnp(&encoder->pid, "ffmpeg", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool open_video(MkFilmWriter *writer, MkDiag *diag) {
    if (!mk_outputs_add(&writer->outputs, writer->path, &(MkBuffer){0}, diag))
        return false;
    if (mk_outputs_last_file(&writer->outputs) < 0)
        return mk_fail(diag, "bad-output-name", MK_IN_FILE(writer->path),
                       "video cannot go to a pipe or a device" MK_CURE "name a file");
    int ends[2] = {-1, -1};
    Encoder encoder = {.error_log = memfd_create("ffmpeg", MFD_CLOEXEC)};
    const int error = encoder.error_log >= 0 && pipe2(ends, O_CLOEXEC) == 0
                          ? spawn(&encoder, writer, ends[0], mk_outputs_last_file(&writer->outputs))
                          : errno;
    close(ends[0]);
    encoder.input = ends[1];
    writer->state = error == 0 ? mk_alloc(1, sizeof encoder, diag) : NULL;
    if (writer->state)
        return memcpy(writer->state, &encoder, sizeof encoder);
    close(encoder.input);
    close(encoder.error_log);
    return error != 0 && mk_fail_machine(diag, "no-ffmpeg", MK_IN_FILE(writer->path),
                                         "video needs ffmpeg, which cannot be started: %s" MK_CURE
                                         "install the package ffmpeg, or write .gif or .apng",
                                         strerror(error));
}

/* A failed write means that ffmpeg has died, and close_video reports why. */
static bool add(MkFilmWriter *writer, MkBytes packet, MkDiag *diag) {
    (void)diag;
    return mk_write_all(((const Encoder *)writer->state)->input, packet.data, packet.size);
}

static bool close_video(MkFilmWriter *writer, bool ok, MkDiag *diag) {
    Encoder *encoder = writer->state;
    if (!encoder)
        return false;
    int status = -1;
    close(encoder->input);
    TEMP_FAILURE_RETRY(waitpid(encoder->pid, &status, 0));
    MkPhrase message = {""};
    const bool has_message =
        pread(encoder->error_log, message.text, sizeof message.text - 1, 0) > 0;
    /* Any message counts as a failure, because ffmpeg can exit with 0 after failing to write its
     * last bytes. */
    if (mk_diag_can_continue(diag) && (!ok || status != 0 || has_message))
        ok = mk_fail_machine(diag, "ffmpeg-failed", MK_IN_FILE(writer->path),
                             "ffmpeg failed: %s" MK_CURE
                             "check the free space, or write .gif or .apng",
                             has_message ? message.text : "it gave no reason");
    close(encoder->error_log);
    free(encoder);
    return ok;
}

const MkFilmFormat mk_video_format = {NULL, open_video, add, close_video};
