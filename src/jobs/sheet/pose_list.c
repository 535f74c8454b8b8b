#include "jobs/sheet/pose_list.h"

#include "base/hash.h"
#include "base/source.h"
#include "documents/pose/clip_file.h"
#include "documents/pose/pose_file.h"
#include "documents/pose/pose_series.h"
#include "pipeline/overrides.h"

#include <errno.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

enum { RECORD_FIELDS = 5 };

static const double DEFAULT_FPS = 12;

/* The context for storing the poses of one source. */
typedef struct SequenceWriter {
    MkPoseList *list;
    MkPath sequence;
    double fps; /* 0 means DEFAULT_FPS */
} SequenceWriter;

void mk_pose_store_free(MkPoseStore *store) {
    if (store->file)
        fclose(store->file);
    *store = (MkPoseStore){0};
}

static bool fail_store_io(MkDiag *diag) {
    return mk_fail_machine(diag, "cannot-write", MK_NOWHERE,
                           "cannot keep the poses in a temporary file: %s" MK_CURE
                           "free some space, or set TMPDIR",
                           strerror(errno));
}

static bool open_store(MkPoseStore *store) {
    const char *folder = getenv("TMPDIR");
    MkPath path = mk_path_join(folder && *folder ? folder : "/tmp", "manikin-XXXXXX");
    const int file = mkstemp(path.text);
    if (file < 0)
        return false;
    unlink(path.text);
    store->file = fdopen(file, "w");
    return store->file != NULL;
}

/* Points `fields` at the data that make up one pose's record in the store, for writing or reading.
 * Returns the record's size in bytes. */
static size_t lay_out_record(MkPose *pose, MkPoseTag *tag, struct iovec fields[RECORD_FIELDS]) {
    fields[0] = (struct iovec){pose->values, pose->value_count * sizeof *pose->values};
    fields[1] = (struct iovec){&pose->position, sizeof pose->position};
    fields[2] = (struct iovec){&pose->orientation, sizeof pose->orientation};
    fields[3] = (struct iovec){tag, sizeof *tag};
    fields[4] = (struct iovec){&pose->time, sizeof pose->time};
    size_t size = 0;
    for (size_t i = 0; i < RECORD_FIELDS; i++)
        size += fields[i].iov_len;
    return size;
}

/* Diagnostics are discarded here, because any fault in the assignments was reported when they were
 * applied to the base pose. */
static void apply_assignments(const MkPoseList *list, MkPose *pose) {
    mk_pose_assign(list->sources->shot->pose.assignments, list->rig, pose, &(MkDiag){0});
}

static bool store_pose(void *context, MkPose *pose, const char *name, MkDiag *diag) {
    const SequenceWriter *writer = context;
    MkPoseList *list = writer->list;
    MkPoseTag tag = {.seconds = 1 / (writer->fps > 0 ? writer->fps : DEFAULT_FPS)};
    memcpy(tag.name, name, strnlen(name, sizeof tag.name - 1));
    memcpy(tag.sequence, writer->sequence.text,
           strnlen(writer->sequence.text, sizeof tag.sequence - 1));

    struct iovec fields[RECORD_FIELDS];
    list->store->size += lay_out_record(pose, &tag, fields);
    list->stored++;
    for (size_t i = 0; i < RECORD_FIELDS; i++)
        if (fwrite(fields[i].iov_base, 1, fields[i].iov_len, list->store->file) !=
            fields[i].iov_len)
            return fail_store_io(diag);
    return true;
}

static bool store_with_assignments(void *context, MkPose *pose, const char *name, MkDiag *diag) {
    apply_assignments(((const SequenceWriter *)context)->list, pose);
    return store_pose(context, pose, name, diag);
}

static bool store_sweep(MkPoseList *list, MkPose *pose, MkDiag *diag) {
    const MkRig *rig = list->rig;
    SequenceWriter writer = {list, mk_path("sweep"), 0};
    for (size_t dof = 0; dof < rig->dof_count; dof++) {
        const MkRange range = rig->dofs[dof].range;
        const double stops[] = {range.min, range.init, range.max};
        for (size_t stop = 0; mk_range_is_free(range) && stop < MK_COUNT(stops); stop++) {
            mk_pose_copy(pose, list->base);
            mk_pose_set_value(pose, rig, dof, stops[stop]);
            if (!store_pose(&writer, pose,
                            mk_phrase("%s %g%s", mk_dof_key(rig, dof).text, stops[stop],
                                      mk_dof_unit(&rig->dofs[dof]))
                                .text,
                            diag))
                return false;
        }
    }
    return true;
}

/* Stores a pose for each frame of a clip. If `clip` is NULL, the poses differ only in their time,
 * which samples the world's own motion. */
static bool store_frames(MkPoseList *list, const MkClip *clip, const char *name, MkPose *pose,
                         MkDiag *diag) {
    MkFrameTimes frames;
    bool ok =
        mk_frame_times_plan(&frames, clip ? (MkSpan){0, clip->duration, clip->loops} : list->span,
                            list->sources->times, DEFAULT_FPS, diag);
    for (size_t i = 0; ok && i < frames.count; i++) {
        mk_pose_copy(pose, list->base);
        pose->time = mk_frame_time(&frames, i);
        if (clip)
            mk_clip_play(clip, pose);
        ok = store_pose(&(SequenceWriter){list, mk_path("%s", name), frames.fps}, pose,
                        mk_phrase("%s%s%.2f s", clip ? name : "", clip ? " " : "", pose->time).text,
                        diag);
    }
    return ok;
}

static bool store_clip(MkPoseList *list, const char *path, MkPose *pose, MkDiag *diag) {
    MkClip clip;
    if (!mk_clip_load(path, list->rig, &list->sources->shot->load.import.script, &clip, diag))
        return false;
    mk_clip_apply_overrides(&clip, list->sources->shot);
    const bool ok = store_frames(list, &clip, mk_source_stem(path).text, pose, diag);
    mk_clip_free(&clip);
    return ok;
}

static bool asks_for_times(const MkTimeSettings *times) {
    return times->fps.is_set || times->count.is_set || times->from.is_set || times->to.is_set;
}

bool mk_has_pose_source(const MkPoseSources *sources) {
    return sources->cells->poses.count > 0 || sources->cells->sweep || sources->cells->random > 0 ||
           sources->shot->pose.clips.count > 0 || asks_for_times(sources->times);
}

static bool store_all_sources(MkPoseList *list, MkPose *pose, MkDiag *diag) {
    const MkPoseSources *sources = list->sources;
    for (size_t i = 0; i < sources->cells->poses.count; i++) {
        const char *path = sources->cells->poses.items[i];
        MkPath real;
        SequenceWriter writer = {
            list,
            mk_source_stem(mk_path_is_folder(path) && realpath(path, real.text) ? real.text : path),
            0};
        if (!mk_poses_read(&(MkPoseReader){list->rig, list->base,
                                           &sources->shot->load.import.script,
                                           store_with_assignments, &writer, diag},
                           path))
            return false;
    }
    for (size_t i = 0; i < sources->shot->pose.clips.count; i++)
        if (!store_clip(list, sources->shot->pose.clips.items[i], pose, diag))
            return false;
    if (sources->shot->pose.clips.count == 0 && asks_for_times(sources->times) &&
        !store_frames(list, NULL, "motion", pose, diag))
        return false;
    if (sources->cells->sweep && !store_sweep(list, pose, diag))
        return false;
    /* If there are no poses at all, store the base pose. This also gives a cell to a puppet without
     * joints, in which a sweep finds nothing. */
    mk_pose_copy(pose, list->base);
    return list->stored + (size_t)sources->cells->random > 0 ||
           store_pose(&(SequenceWriter){list, mk_path("rest"), 0}, pose, "", diag);
}

bool mk_pose_list_load(MkPoseList *list, MkDiag *diag) {
    if (!list->store->file && !open_store(list->store))
        return fail_store_io(diag);
    list->start = list->store->size;
    MkPose pose = {0};
    const bool ok = mk_pose_init(&pose, list->rig, diag) && store_all_sources(list, &pose, diag);
    list->count = list->stored + (size_t)list->sources->cells->random;
    mk_pose_free(&pose);
    return ok && (fflush(list->store->file) == 0 || fail_store_io(diag));
}

double mk_random_between(int seed, size_t index, size_t channel, double least, double most) {
    const uint64_t bits = mk_hash_mix(mk_hash_mix(mk_hash_mix((uint64_t)seed) ^ index) ^ channel);
    const double value = least + (most - least) * (double)(bits >> 11) * 0x1p-53;
    /* Round to thousandths, so that the digits in a manifest reproduce the pose exactly. */
    return mk_clamp(round(value * 1000) / 1000, least, most);
}

static void make_random(const MkPoseList *list, size_t index, MkPose *pose, MkPoseTag *tag) {
    mk_pose_copy(pose, list->base);
    for (size_t i = 0; i < list->rig->dof_count; i++) {
        const MkDof *dof = &list->rig->dofs[i];
        if (mk_dof_is_scalar(dof))
            pose->values[dof->value] = mk_random_between(list->sources->cells->seed, index, i,
                                                         dof->range.min, dof->range.max);
    }
    apply_assignments(list, pose);
    *tag = (MkPoseTag){.sequence = "random", .seconds = 1 / DEFAULT_FPS};
    snprintf(tag->name, sizeof tag->name, "random %zu", index);
}

bool mk_pose_list_get(const MkPoseList *list, size_t index, MkPose *pose, MkPoseTag *tag,
                      MkDiag *diag) {
    if (index >= list->stored) {
        make_random(list, index - list->stored, pose, tag);
        return true;
    }
    struct iovec fields[RECORD_FIELDS];
    const size_t size = lay_out_record(pose, tag, fields);
    return preadv(fileno(list->store->file), fields, RECORD_FIELDS,
                  (off_t)(list->start + index * size)) == (ssize_t)size ||
           fail_store_io(diag);
}
