#include "frontends/cli/command.h"

#include "base/source.h"
#include "documents/json/json_out.h"
#include "documents/report/keypoints_file.h"
#include "documents/report/world_state.h"
#include "image/picture_file.h"
#include "import/model_loader.h"
#include "pipeline/shot.h"
#include "render/painting/picking.h"
#include "render/painting/warm_up.h"

static bool add_companions(MkOutputs *outputs, const char *path, const MkShot *shot,
                           unsigned passes, MkPainter *painter, MkDiag *diag) {
    MkImage image = {0};
    bool ok = true;
    for (MkPass pass = 0; ok && pass < MK_PASS_COUNT; pass++)
        ok = !(passes >> pass & 1) ||
             (mk_shot_draw(shot, pass, painter, &image, diag) &&
              mk_picture_add(outputs, mk_companion_path(path, pass).text, &image, diag));
    mk_image_free(&image);
    return ok;
}

static void write_results(const MkOutputSettings *files, const MkShot *shot, const MkImage *image,
                          unsigned companions, MkPainter *painter, MkDiag *diag) {
    const MkFrame *frame = &shot->frame;
    if (shot->world->part_count > 0 && frame->style.cull != MK_CULL_BOTH &&
        mk_rect_is_empty(mk_frame_bounds(frame)))
        mk_note(diag, "nothing-in-view", MK_IN_FILE(mk_rig_path(shot->rig)),
                "nothing is in view" MK_CURE "try --camera fit");
    MkOutputs outputs = {0};
    bool ok = mk_picture_add(&outputs, files->picture, image, diag) &&
              add_companions(&outputs, files->picture, shot, companions, painter, diag);
    if (ok && files->state)
        ok = mk_outputs_add_json(&outputs, files->state,
                                 mk_world_to_json(shot->world, &shot->pose, &frame->camera), diag);
    if (ok && files->keypoints)
        ok = mk_outputs_add_json(&outputs, files->keypoints,
                                 mk_keypoints_to_json(&shot->builder.scene, frame), diag);
    mk_outputs_finish(&outputs, ok, diag);
}

static bool note_if_hidden(const MkShot *shot, MkPainter *painter, MkDiag *diag) {
    MkRect visible;
    if (!mk_scenery_of(shot->frame.list) || mk_rect_is_empty(mk_frame_bounds(&shot->frame)))
        return true;
    if (!mk_find_visible_bounds(painter, &shot->frame, &visible, diag))
        return false;
    if (mk_rect_is_empty(visible))
        mk_note(diag, "hidden-by-scenery", MK_IN_FILE(mk_rig_path(shot->rig)),
                "the backdrop hides all of the figure" MK_CURE
                "move the camera inside it, or place it as an actor of a stage");
    return true;
}

static void draw(MkShot *shot, const MkOutputSettings *files, const MkOptions *options,
                 MkDiag *diag) {
    MkPainter painter = {.choice = options->workers.renderer};
    MkImage image = {0};
    const MkShotView view = mk_shot_view(shot, &shot->pose);
    mk_shot_compose(shot, &view);
    const unsigned companions = mk_companion_passes(options->shot.picture.passes);
    if (mk_shot_draw(shot, view.style.pass, &painter, &image, diag) &&
        note_if_hidden(shot, &painter, diag)) {
        /* The encoder can then reuse the painter's memory, which is quicker than touching more. */
        if (companions == 0)
            mk_painter_free(&painter);
        write_results(files, shot, &image, companions, &painter, diag);
    }
    mk_image_free(&image);
    mk_painter_free(&painter);
}

static void note_unused_time(const MkShot *shot, const MkPoseSettings *settings, MkDiag *diag) {
    const MkRig *rig = shot->rig;
    if (settings->time.is_set && rig->clips.count > 0 && rig->loop_period == 0 &&
        !shot->world->actors->clip)
        mk_note(diag, "time-without-clip", MK_IN_FILE(mk_rig_path(rig)),
                "no clip is playing, so --time changes nothing" MK_CURE
                "name one, such as --clip '%s'",
                mk_keys_text(&rig->clip_keys, 0).text);
}

static void run(const MkInvocation *invocation) {
    const MkOptions *options = invocation->options;
    MkDiag *diag = invocation->diag;
    const char *puppet = invocation->operands.items[0];
    const MkPath default_output = mk_path("%s.png", mk_source_stem(puppet).text);
    MkOutputSettings files = options->output;
    files.picture = files.picture ? files.picture : default_output.text;

    mk_warm_up(options->workers.renderer, mk_picture_size(&options->shot.picture),
               !mk_is_model_name(puppet));
    MkShot shot = {0};
    if (mk_picture_check_name(files.picture,
                              mk_picture_pass(&options->shot.picture) == MK_PASS_DEPTH, diag) &&
        mk_shot_load(&shot, puppet, &options->shot, MK_COURSE_DEFAULTS, diag) &&
        mk_shot_aim(&shot, mk_shot_instant(&shot), MK_MARGIN_TIGHT, diag)) {
        /* A ray tracer's own picture usually has its scene's name. */
        const MkPath preview = mk_path_with_suffix(default_output.text, "-preview");
        if (!options->output.picture && mk_rig_is_scene(shot.rig))
            files.picture = preview.text;
        note_unused_time(&shot, &options->shot.pose, diag);
        draw(&shot, &files, options, diag);
    }
    mk_shot_free(&shot);
}

const MkCommand mk_render_command = {
    .name = "render",
    .operands = "PUPPET",
    .summary = "Draw one picture, by default to the script's name with .png",
    .examples = "  manikin render @a3mark\n"
                "  manikin render @humanoid --pose @wave --look studio --camera fit -o wave.png\n"
                "  manikin render puppet.lua --set head.y=30 --azimuth 45 --size 512x512\n"
                "  manikin render @humanoid --pass depth -o depth.pfm --keypoints joints.json\n",
    .min_operands = 1,
    .max_operands = 1,
    .scope = MK_FOR_RENDER,
    .run = run,
};
