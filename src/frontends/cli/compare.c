#include "frontends/cli/command.h"

#include "base/source.h"
#include "documents/json/json_out.h"
#include "image/picture_file.h"
#include "image/png.h"

static json_t *to_json(const MkComparison *comparison) {
    const MkSize *sizes = comparison->sizes;
    const MkRect at = comparison->bounds;
    json_t *json = json_pack("{sb s[[ii][ii]]}", "match", comparison->matches, "sizes",
                             sizes[0].width, sizes[0].height, sizes[1].width, sizes[1].height);
    const bool measured = comparison->mask != NULL;
    json =
        mk_json_set(json, "pixels", mk_json_optional_number(measured, (double)comparison->pixels));
    json = mk_json_set(json, "largest_cluster",
                       mk_json_optional_number(measured, (double)comparison->cluster));
    json = mk_json_set(json, "largest_step",
                       mk_json_optional_number(measured, (double)comparison->largest_step));
    json = mk_json_set(json, "bounds", mk_json_rect(at));
    json = mk_json_set(json, "max_pixels", mk_json_number((double)comparison->allowed_pixels));
    return mk_json_set(json, "max_cluster", mk_json_number((double)comparison->allowed_cluster));
}

static bool write_difference(const char *path, const MkComparison *comparison, const MkImage *a,
                             MkDiag *diag) {
    MkImage image = {0};
    MkOutputs outputs = {0};
    const bool ok = mk_picture_check_png_name(path, diag) &&
                    mk_comparison_draw(comparison, a, &image, diag) &&
                    mk_picture_add(&outputs, path, &image, diag);
    mk_image_free(&image);
    return mk_outputs_finish(&outputs, ok, diag);
}

static bool compare_files(MkStrings paths, MkTolerance tolerance, MkImage images[2],
                          MkComparison *comparison, MkDiag *diag) {
    MkBuffer files[2] = {{0}};
    bool ok = true;
    for (int i = 0; ok && i < 2; i++)
        ok = mk_source_read(paths.items[i], MK_SOURCE_PICTURE, &files[i], diag) &&
             mk_png_decode(mk_buffer_bytes(&files[i]), paths.items[i], &images[i], diag);
    ok = ok && mk_compare(&images[0], &images[1], tolerance, comparison, diag);
    if (ok && tolerance.exact && comparison->matches) {
        mk_comparison_free(comparison);
        ok = mk_png_decode_low_bytes(mk_buffer_bytes(&files[0]), &images[0], diag) &&
             mk_png_decode_low_bytes(mk_buffer_bytes(&files[1]), &images[1], diag) &&
             mk_compare(&images[0], &images[1], tolerance, comparison, diag);
    }
    mk_buffer_free(&files[0]);
    mk_buffer_free(&files[1]);
    return ok;
}

static void run(const MkInvocation *invocation) {
    const MkOptions *options = invocation->options;
    MkDiag *diag = invocation->diag;
    MkImage images[2] = {{0}};
    MkComparison comparison = {0};
    if (compare_files(invocation->operands, mk_compare_tolerance(&options->compare, MK_PASS_COLOR),
                      images, &comparison, diag) &&
        (!options->compare.diff ||
         write_difference(options->compare.diff, &comparison, &images[0], diag))) {
        MkBuffer text = {0};
        if (options->console.json)
            mk_json_write(to_json(&comparison), &text);
        else
            mk_buffer_printf(&text, "%s: %s\n", comparison.matches ? "match" : "different",
                             mk_comparison_describe(&comparison).text);
        mk_print_to(mk_report_file(options), &text, diag);
        mk_diag_raise(diag, comparison.matches ? MK_STATUS_OK : MK_STATUS_CHECK_FAILED);
    }
    mk_comparison_free(&comparison);
    mk_image_free(&images[0]);
    mk_image_free(&images[1]);
}

const MkCommand mk_compare_command = {
    .name = "compare",
    .operands = "A.png B.png",
    .summary = "Say whether two pictures differ by more than drivers do",
    .examples = "  manikin compare expected.png actual.png --diff difference.png\n"
                "  manikin compare expected.png actual.png --exact --json\n",
    .min_operands = 2,
    .max_operands = 2,
    .scope = MK_FOR_COMPARE,
    .run = run,
};
