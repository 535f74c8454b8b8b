#include "frontends/cli/command.h"

#include "base/source.h"
#include "documents/report/world_state.h"
#include "image/picture_file.h"
#include "pipeline/caption.h"
#include "pipeline/shot.h"
#include "render/painting/painter.h"
#include "scene/framing.h"

static void write_results(const MkOptions *options, const char *output, const MkShot *shot,
                          const MkFrame *frame, const MkImage *image, MkDiag *diag) {
    if (shot->world->part_count > 0 && frame->style.cull != MK_CULL_BOTH &&
        mk_rect_is_empty(mk_frame_bounds(frame)))
        mk_note(diag, "nothing-in-view", MK_IN_FILE(mk_rig_path(shot->rig)),
                "nothing is in view" MK_CURE "try --camera fit");
    MkOutputs outputs = {0};
    bool ok = mk_picture_add(&outputs, output, image, diag);
    if (ok && options->state)
        ok = mk_outputs_add_json(&outputs, options->state,
                                 mk_world_to_json(shot->world, &shot->pose, &frame->camera), diag);
    if (ok && options->keypoints)
        ok = mk_outputs_add_json(&outputs, options->keypoints,
                                 mk_keypoints_to_json(&shot->builder.scene, frame), diag);
    mk_outputs_finish(&outputs, ok, diag);
}

static void draw(MkShot *shot, const char *output, const MkOptions *options, MkDiag *diag) {
    MkPainter painter = {.choice = options->gl};
    MkImage image = {0};
    MkFrame frame = {.list = &shot->builder.scene.list,
                     .style = mk_shot_style(shot, options, MK_LOOK_COURSE),
                     .size = options->size};
    if (mk_shot_aim(shot, frame.size, MK_MARGIN_SNUG, &frame.camera, diag) &&
        mk_painter_paint(&painter, &frame, &image, diag)) {
        if (options->caption)
            mk_caption_draw(shot->world, shot->pose.time, frame.style.pass, &image);
        write_results(options, output, shot, &frame, &image, diag);
    }
    mk_image_free(&image);
    mk_painter_free(&painter);
}

static void run(const MkInvocation *invocation) {
    const MkOptions *options = invocation->options;
    MkDiag *diag = invocation->diag;
    const char *puppet = invocation->operands.items[0];
    const MkPath usual_output = mk_path("%s.png", mk_source_stem(puppet).text);
    const char *output = options->output ? options->output : usual_output.text;

    MkShot shot = {0};
    if (mk_picture_check_name(
            output, mk_options_style(options, MK_LOOK_COURSE).pass == MK_PASS_DEPTH, diag) &&
        mk_shot_load(&shot, puppet, options, diag))
        draw(&shot, output, options, diag);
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
    .least_operands = 1,
    .most_operands = 1,
    .scope = MK_FOR_RENDER,
    .run = run,
};
