/* Writes a lone puppet's clips, and its script's own motion, as glTF animations. */
#pragma once

#include "jobs/export/figure.h"
#include "jobs/export/gltf_document.h"
#include "jobs/export/node_tree.h"

/* The tree must be the document's first, and `actor` the figure's as it was last posed. */
bool mk_gltf_add_animations(MkGltfDocument *document, const MkNodeTree *tree,
                            const MkExportFigure *figure, const MkPosedActor *actor);
