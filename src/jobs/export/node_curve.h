/* Follows one property of one node through a clip. Only the tracks that change it are played, so a
 * sample costs the same however large the rig is. */
#pragma once

#include "jobs/export/node_tree.h"
#include "jobs/export/sampling.h"
#include "rig/clip.h"

typedef struct MkNodeCurve {
    const MkNodeTree *tree;
    const MkPose *base; /* the pose that the clip is played over */
    MkPose *pose;       /* starts as a copy of that for each clip, and is then working memory */
    /* mk_node_curve_choose sets the rest. */
    const MkTreeNode *node;
    MkProperty property;
    MkClip clip; /* owns its array of tracks, but not their keys */
} MkNodeCurve;

/* Returns whether the clip or a script's motion may change the property. */
bool mk_node_curve_choose(MkNodeCurve *curve, const MkClip *clip, const MkTreeNode *node,
                          MkProperty property);

/* Returns the curve in the form that mk_sample_curve takes. Its width is 0 if nothing could ever
 * change the property. */
MkCurveSource mk_node_curve_source(MkNodeCurve *curve, double tolerance);

/* Gives the property's value in some other pose. */
void mk_node_curve_read(const MkNodeCurve *curve, const MkPose *pose, float *value);

/* Lists the corners for mk_sample_curve. Returns false if there would be more than `most`. */
bool mk_node_curve_list_corners(const MkNodeCurve *curve, size_t most, MkTimeArray *corners);
