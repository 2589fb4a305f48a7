#include "engine/assets.h"

void wf_assets_init(wf_assets *assets, const char *root) {
    *assets = (wf_assets){.images.root = root};
}

void wf_assets_free(wf_assets *assets) { wf_images_free(&assets->images); }

bool wf_assets_inspect(void *user, wf_name_kind kind, const char *path, wf_error *error) {
    wf_assets *assets = user;
    switch (kind) {
    case WF_NAME_IMAGE: return wf_images_get(&assets->images, path, error) != NULL;
    default: return true;
    }
}
