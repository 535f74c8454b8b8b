#include "options/options.h"

enum {
    ONE_PICTURE = MK_FOR_RENDER | MK_FOR_REPLAY,
    POSING = ONE_PICTURE | MK_IN_LOG,
    DRAWING = POSING,
    LOADING = DRAWING | MK_FOR_INSPECT,
    USING_GL = ONE_PICTURE | MK_FOR_DOCTOR,
    COMMANDS = USING_GL | MK_FOR_INSPECT,
};

const unsigned mk_scopes_that_draw = USING_GL;

static const char *const joint_frames[] = {"own", "parent", NULL};
static const char *const pick_rules[] = {"direct", "nearest", NULL};
static const char *const looks[] = {"course", "studio", NULL};
static const char *const sphere_kinds[] = {"mesh", "exact", NULL};
static const char *const culls[] = {"none", "back", "front", "both", NULL};
static const char *const backends[] = {"auto", "egl", "osmesa", NULL};

#define FIELD(kind, field) .type = MK_OPTION_##kind, .offset = offsetof(MkOptions, field)

// clang-format off
const MkOption mk_option_table[] = {
    {.group = "Output",
     .name = "output", .letter = 'o', .value = "FILE", FIELD(PATH, output), .scopes = ONE_PICTURE,
     .help = "where the picture goes; - is stdout"},
    {.name = "state", .value = "FILE", FIELD(PATH, state), .scopes = ONE_PICTURE,
     .help = "write the pose and camera that were drawn, as a pose file"},
    {.name = "keypoints", .value = "FILE", FIELD(PATH, keypoints), .scopes = ONE_PICTURE,
     .help = "write each joint's position and visibility, as JSON"},
    {.name = "json", FIELD(FLAG, json), .scopes = MK_FOR_INSPECT | MK_FOR_DOCTOR | MK_FOR_REPLAY,
     .help = "print JSON"},
    {.name = "dot", FIELD(FLAG, dot), .scopes = MK_FOR_INSPECT,
     .help = "print the tree for Graphviz"},

    {.group = "Replay",
     .name = "snapshots", .value = "DIR", FIELD(PATH, snapshots), .scopes = MK_FOR_REPLAY,
     .help = "save each of the log's snapshots here"},
    {.name = "hud", FIELD(FLAG, hud), .scopes = MK_FOR_REPLAY | MK_IN_LOG,
     .help = "draw the mode, selection, undo depth and message"},
    {.name = "trace", FIELD(FLAG, trace), .scopes = MK_FOR_REPLAY,
     .help = "print each event with what it changed"},
    {.name = "exercise", FIELD(FLAG, exercise), .scopes = MK_FOR_REPLAY,
     .help = "with no log: pick, drag, undo and redo every joint"},
    {.name = "record", .value = "LOG", FIELD(PATH, record), .scopes = MK_FOR_REPLAY,
     .help = "save what --exercise did"},

    {.group = "Pose",
     .name = "pose", .value = "FILE", FIELD(DOCUMENT, pose), .scopes = POSING,
     .help = "a pose in JSON or Lua, or an example such as @wave"},
    {.name = "set", .value = "KEY[.AXIS]=DEG", FIELD(TEXTS, assignments), .scopes = DRAWING,
     .help = "set one angle, after the pose; may be repeated"},

    {.group = "Camera",
     .name = "camera", .value = "NAME|FILE", FIELD(DOCUMENT, camera), .scopes = DRAWING,
     .choices = mk_camera_names,
     .help = "a camera file, or auto, course, fit, front, back, left, right, top or iso"},
    {.name = "azimuth", .value = "DEG", FIELD(NUMBER, azimuth), .scopes = DRAWING,
     .least = -1e6, .most = 1e6,
     .help = "fit the view from this side: 0 looks from +z, 90 from +x"},
    {.name = "elevation", .value = "DEG", FIELD(NUMBER, elevation), .scopes = DRAWING,
     .least = -90, .most = 90,
     .help = "fit the view from this far above"},
    {.name = "projection", FIELD(CHOICE, projection), .scopes = DRAWING,
     .choices = mk_projection_names,
     .help = "override the camera's projection"},

    {.group = "Picture",
     .name = "size", .value = "WxH", FIELD(SIZE, size), .scopes = POSING,
     .help = "in pixels (1024x768, or the log's)"},
    {.name = "look", FIELD(CHOICE, style.look), .scopes = DRAWING, .choices = looks,
     .help = "the course's light on grey, or soft studio lights"},
    {.name = "background", .value = "COLOUR", FIELD(COLOR, style.background), .scopes = DRAWING,
     .help = "#rrggbb or transparent"},
    {.name = "aa", .value = "N", FIELD(INTEGER, style.aa), .scopes = DRAWING,
     .least = 1, .most = MK_MAX_AA,
     .help = "antialias with N by N samples a pixel"},
    {.name = "spheres", FIELD(CHOICE, style.spheres), .scopes = DRAWING, .choices = sphere_kinds,
     .help = "960 triangles, or a true ellipsoid"},
    {.name = "light", .value = "FACTOR", FIELD(NUMBER, style.light), .scopes = DRAWING,
     .least = 0, .most = 100,
     .help = "brighten or dim the lights (1)"},
    {.name = "no-specular", FIELD(FLAG, style.no_specular), .scopes = DRAWING,
     .help = "diffuse light only"},
    {.name = "circle", FIELD(FLAG, style.circle), .scopes = DRAWING,
     .help = "draw the trackball's circle"},
    {.name = "no-zbuffer", FIELD(FLAG, style.no_zbuffer), .scopes = DRAWING,
     .help = "draw parts over each other, in tree order"},
    {.name = "cull", FIELD(CHOICE, style.cull), .scopes = DRAWING, .choices = culls,
     .help = "leave out these faces"},
    {.name = "wireframe", FIELD(FLAG, style.wireframe), .scopes = DRAWING,
     .help = "draw the triangles' edges"},
    {.name = "pass", FIELD(CHOICES, passes), .scopes = DRAWING, .choices = mk_pass_names,
     .help = "colours, part numbers, distances or normals"},

    {.group = "Script",
     .name = "define", .letter = 'D', .value = "NAME=VALUE", FIELD(DEFINITIONS, script.params),
     .scopes = LOADING,
     .help = "set gr.params.NAME; may be repeated"},
    {.name = "mesh-path", .value = "DIR", FIELD(FOLDERS, rig.mesh_paths), .scopes = LOADING,
     .help = "look for OBJ files here first; may be repeated"},
    {.name = "lua-path", .value = "DIR", FIELD(FOLDERS, script.lua_paths), .scopes = LOADING,
     .help = "let require and dofile read here too; may be repeated"},
    {.name = "joint-frame", FIELD(CHOICE, rig.joint_frame), .scopes = LOADING,
     .choices = joint_frames,
     .help = "whose origin and axes a joint turns about (own)"},
    {.name = "head", .value = "KEY", FIELD(TEXT, rig.head), .scopes = LOADING,
     .help = "the joint that the right button turns"},
    {.name = "pick", FIELD(CHOICE, rig.pick), .scopes = LOADING, .choices = pick_rules,
     .help = "a click toggles a part's parent, or the nearest joint above it (direct)"},
    {.name = "script-time", .value = "SECONDS", FIELD(NUMBER, script.seconds), .scopes = LOADING,
     .least = 0.01, .most = 86400,
     .help = "stop a script that runs for longer (5)"},
    {.name = "script-memory", .value = "MIB", FIELD(INTEGER, script.memory_mib), .scopes = LOADING,
     .least = 1, .most = 8192,
     .help = "stop a script that needs more (512)"},
    {.name = "max-nodes", .value = "N", FIELD(INTEGER, rig.max_nodes), .scopes = LOADING,
     .least = 1, .most = MK_MAX_NODES,
     .help = "refuse a puppet with more, counting each instance (2000000)"},

    {.group = "General",
     .name = "backend", FIELD(CHOICE, gl.backend), .scopes = USING_GL, .choices = backends,
     .help = "auto takes the first that works; also MANIKIN_BACKEND"},
    {.name = "device", .value = "N", FIELD(INTEGER, gl.device), .scopes = USING_GL,
     .least = 0, .most = 9999,
     .help = "use this EGL device, as 'manikin doctor' numbers them"},
    {.name = "strict", FIELD(FLAG, strict), .scopes = COMMANDS,
     .help = "treat warnings as errors"},
    {.name = "quiet", .letter = 'q', FIELD(FLAG, quiet), .scopes = COMMANDS,
     .help = "say nothing but errors"},
    {.name = "help", .letter = 'h', FIELD(FLAG, help), .scopes = COMMANDS,
     .help = "show this help"},
    {.name = "version", FIELD(FLAG, version), .scopes = COMMANDS,
     .help = "show the version"},
    {0},
};
// clang-format on

_Static_assert(MK_COUNT(mk_option_table) <= MK_MOST_OPTIONS, "MkOptions.given is too short");
