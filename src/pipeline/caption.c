#include "pipeline/caption.h"

#include "image/text_panel.h"
#include "scene/activity.h"

enum { MOST_LINES = 9 };

void mk_caption_draw(const MkWorld *world, double time, MkPass pass, MkImage *image) {
    MkPanelLine lines[MOST_LINES] = {{mk_phrase("%.2f s", time), true}};
    int count = 1;
    for (size_t i = 0; i < world->actor_count && count < MOST_LINES; i++) {
        const MkActivity activity = mk_actor_activity(world, &world->actors[i], time);
        if (activity.doing > MK_ACTIVITY_IDLE)
            lines[count++].text =
                mk_phrase("%s: %s", world->actors[i].name, mk_activity_describe(activity).text);
    }
    if (pass == MK_PASS_COLOR)
        mk_draw_text_panel(image, MK_BOTTOM_LEFT, lines, count);
}
