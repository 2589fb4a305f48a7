// The images, fonts and sounds of a game, each loaded once by name.
#pragma once

#include "engine/map_art.h"
#include "media/font.h"
#include "media/image.h"
#include "media/mesh.h"
#include "media/sound_file.h"
#include "model/schema.h"
#include "model/sheet.h"
#include "model/translation.h"

typedef struct wf_assets {
    wf_images images;
    wf_sheets sheets;
    wf_meshes meshes;
    wf_fonts fonts;
    wf_tiled_maps *maps; // The world's.
    wf_map_gallery gallery;
    wf_sound_files sounds;
    wf_translations translations;
    wf_arena table_rows;
    bool silent; // Nothing will be played, so any file will do for a sound.
} wf_assets;

void wf_assets_init(wf_assets *assets, const char *root); // `root` outlives them.
void wf_assets_free(wf_assets *assets);
// Whether a file that exists will load as an asset of this kind. `user` is the wf_assets.
bool wf_assets_inspect(void *user, wf_name_kind kind, const char *path, wf_error *error);
