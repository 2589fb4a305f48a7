#include "engine/pictures.h"

#include <string.h>

#include "base/files.h"

wf_image *wf_sheet_image(wf_assets *assets, const wf_sheet *sheet, wf_error *error) {
    wf_error why;
    wf_image *image = wf_images_get(&assets->images, sheet->image, &why);
    if (!image) {
        wf_fail(error, "%s: %s", sheet->path, why.text);
        return NULL;
    }
    if (sheet->reach.x <= image->width && sheet->reach.y <= image->height) return image;
    const wf_sheet_frame *frame = sheet->frames.items;
    while (frame->part.right <= image->width && frame->part.bottom <= image->height) frame++;
    wf_fail(error, "%s: frame \"%.60s\" lies outside \"%s\", which is %d by %d; export both again",
            sheet->path, frame->name, sheet->image, image->width, image->height);
    return NULL;
}

wf_picture wf_picture_of_frame(wf_image *image, const wf_sheet_frame *frame) {
    return (wf_picture){image, frame->part, frame->rotated, frame->size, frame->trim, frame->pivot};
}

static const wf_sheet *sheet_before(wf_assets *assets, const char *name, size_t length,
                                    wf_error *error) {
    char path[1024];
    if (length >= sizeof path) {
        wf_fail(error, "the path \"%.60s...\" is too long", name);
        return NULL;
    }
    memcpy(path, name, length);
    path[length] = '\0';
    return wf_sheets_get(&assets->sheets, path, error);
}

bool wf_picture_named(wf_assets *assets, const char *name, wf_picture *picture, wf_error *error) {
    size_t length = wf_sheet_path_length(name);
    if (!length) {
        wf_image *image = wf_images_get(&assets->images, name, error);
        if (image) *picture = wf_picture_of_image(image);
        return image != NULL;
    }
    const wf_sheet *sheet = sheet_before(assets, name, length, error);
    wf_image *image = sheet ? wf_sheet_image(assets, sheet, error) : NULL;
    if (!image) return false;
    wf_clip clip = {0};
    if (name[length] && !wf_sheet_clip(sheet, name + length + 1, &clip)) {
        wf_spelling spelling = {.wanted = name + length + 1};
        wf_sheet_offer_names(sheet, &spelling);
        return wf_fail(error, "%s has no frame or clip \"%.60s\"%s", sheet->path, spelling.wanted,
                       wf_spelling_hint(&spelling));
    }
    int32_t first = wf_clips_frame((wf_clips){.sheet = sheet}, &clip, 0);
    *picture = wf_picture_of_frame(image, wf_sheet_frame_at(sheet, first));
    return true;
}
