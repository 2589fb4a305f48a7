#include "engine/assets.h"

void wf_assets_init(wf_assets *assets, const char *root) {
    *assets = (wf_assets){.images.root = root, .fonts.images = &assets->images};
}

void wf_assets_free(wf_assets *assets) {
    wf_fonts_free(&assets->fonts);
    wf_images_free(&assets->images);
}

bool wf_assets_inspect(void *user, wf_name_kind kind, const char *path, wf_error *error) {
    wf_assets *assets = user;
    switch (kind) {
    case WF_NAME_IMAGE: return wf_images_get(&assets->images, path, error) != NULL;
    case WF_NAME_FONT: return wf_fonts_get(&assets->fonts, path, error) != NULL;
    default: return true;
    }
}
