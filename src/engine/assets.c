#include "engine/assets.h"

#include "engine/pictures.h"

static bool find_icon(void *assets, const char *name, wf_picture *picture, wf_error *error) {
    return wf_picture_named(assets, name, picture, error);
}

void wf_assets_init(wf_assets *assets, const char *root) {
    *assets =
        (wf_assets){.images.root = root,
                    .sheets.root = root,
                    .meshes.images = &assets->images,
                    .sounds.root = root,
                    .translations.root = root,
                    .fonts = {.images = &assets->images, .find_icon = find_icon, .user = assets},
                    .gallery = {.images = &assets->images, .fonts = &assets->fonts}};
}

void wf_assets_free(wf_assets *assets) {
    wf_arena_free(&assets->table_rows);
    wf_translations_free(&assets->translations);
    wf_sound_files_free(&assets->sounds);
    wf_map_gallery_free(&assets->gallery);
    wf_fonts_free(&assets->fonts);
    wf_meshes_free(&assets->meshes);
    wf_sheets_free(&assets->sheets);
    wf_images_free(&assets->images);
}

static bool inspect_map(wf_assets *assets, const char *path, wf_error *error) {
    wf_tiled_fault fault;
    const wf_tiled_map *map = wf_tiled_get(assets->maps, assets->images.root, path, &fault);
    return (map && wf_map_art_get(&assets->gallery, map, &fault)) ||
           wf_tiled_fault_explain(&fault, error);
}

static bool inspect(wf_assets *assets, wf_name_kind kind, const char *path, wf_error *error) {
    switch (kind) {
    case WF_NAME_IMAGE: return wf_picture_named(assets, path, &(wf_picture){0}, error);
    case WF_NAME_SHEET: {
        const wf_sheet *sheet = wf_sheets_get(&assets->sheets, path, error);
        return sheet && wf_sheet_image(assets, sheet, error);
    }
    case WF_NAME_MODEL: {
        const wf_mesh *mesh = wf_meshes_get(&assets->meshes, path, error);
        if (mesh) wf_fail(error, "%s", mesh->complaint ? mesh->complaint : "");
        return mesh != NULL;
    }
    case WF_NAME_FONT: return wf_fonts_get(&assets->fonts, path, error) != NULL;
    case WF_NAME_SOUND:
    case WF_NAME_MUSIC:
        return assets->silent ||
               wf_sound_files_check(&assets->sounds, path, kind == WF_NAME_MUSIC, error);
    case WF_NAME_MAP: return inspect_map(assets, path, error);
    default: return true;
    }
}

bool wf_assets_inspect(void *user, wf_name_kind kind, const char *path, wf_error *error) {
    wf_heap *outer = wf_heap_use(NULL);
    bool loads = inspect(user, kind, path, error);
    wf_heap_use(outer);
    return loads;
}
