/* The text of --caption. */
#pragma once

#include "render/frame.h"
#include "scene/world.h"

/* The time, and what the first few actors that are doing anything do. Only the colour pass gets
 * one. */
void mk_caption_draw(const MkWorld *world, double time, MkPass pass, MkImage *image);
