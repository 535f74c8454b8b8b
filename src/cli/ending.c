#include "cli/ending.h"

#include "cli/command.h"
#include "formats/keypoints_file.h"
#include "formats/session_file.h"
#include "shot/picture_file.h"

bool mk_outputs_add_ending(MkOutputs *outputs, MkReplay *replay, MkDiag *diag) {
    const MkOptions *options = &replay->options;
    MkImage image = {0};
    const bool ok = !options->output || (mk_replay_paint(replay, &image, diag) &&
                                         mk_picture_add(outputs, options->output, &image, diag));
    mk_image_free(&image);
    const MkFrame frame = mk_replay_frame(replay);
    return ok &&
           (!options->state || mk_outputs_add_json(outputs, options->state,
                                                   mk_session_to_json(&replay->session), diag)) &&
           (!options->keypoints ||
            mk_outputs_add_json(outputs, options->keypoints,
                                mk_keypoints_to_json(&replay->shot.builder.scene, &frame), diag));
}
