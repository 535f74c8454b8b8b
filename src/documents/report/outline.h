/* Describes a rig's hierarchy as text, as JSON, or as a graph for Graphviz. */
#pragma once

#include "rig/rig.h"

void mk_outline_write_text(const MkRig *rig, MkBuffer *out);
void mk_outline_write_json(const MkRig *rig, MkBuffer *out);
void mk_outline_write_dot(const MkRig *rig, MkBuffer *out);
