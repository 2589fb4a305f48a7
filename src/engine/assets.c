#include "engine/assets.h"

void wf_assets_init(wf_assets *assets, const char *root) {
    *assets =
        (wf_assets){.images.root = root, .sounds.root = root, .fonts.images = &assets->images};
}

void wf_assets_free(wf_assets *assets) {
    wf_sound_files_free(&assets->sounds);
    wf_fonts_free(&assets->fonts);
    wf_images_free(&assets->images);
}

bool wf_assets_inspect(void *user, wf_name_kind kind, const char *path, wf_error *error) {
    wf_assets *assets = user;
    switch (kind) {
    case WF_NAME_IMAGE: return wf_images_get(&assets->images, path, error) != NULL;
    case WF_NAME_FONT: return wf_fonts_get(&assets->fonts, path, error) != NULL;
    case WF_NAME_SOUND:
    case WF_NAME_MUSIC:
        return assets->silent ||
               wf_sound_files_check(&assets->sounds, path, kind == WF_NAME_MUSIC, error);
    default: return true;
    }
}
