// Keeping each model once, and finding its textures.
#include <string.h>

#include "base/files.h"
#include "base/platform.h"
#include "base/utf8.h"
#include "media/mesh.h"
#include "model/hash.h"

typedef struct outcome {
    wf_mesh mesh;
    wf_hash of_file;
    const char *failure;
} outcome;

// A file names it in any letter case, and perhaps by where it was on the artist's machine.
static const char *texture_path(wf_arena *arena, const wf_strings *beside, const char *folder,
                                const char *name) {
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\') name = at + 1;
    const char *path = wf_arena_format(arena, "%s%s%s", folder, *folder ? "/" : "", name);
    if (wf_strings_find(beside, path) >= 0) return path;
    WF_EACH (other, beside)
        if (!wf_compare_caseless(*other, path)) return *other;
    return wf_utf8_is_valid(path) ? path : NULL;
}

static void find_textures(const wf_meshes *meshes, const char *path, outcome *known) {
    wf_mesh *mesh = &known->mesh;
    wf_arena scratch = {0};
    wf_error why;
    const char *folder = wf_path_above(&scratch, wf_path_clean(&scratch, path, &why));
    wf_strings beside = wf_folder_list(&scratch, meshes->images->root, folder, "");
    bool *is_used = WF_NEW(&scratch, bool, mesh->materials.count);
    WF_EACH (face, &mesh->faces) is_used[face->material] = true;
    wf_hash hash = known->of_file;
    mesh->complaint = NULL;
    WF_EACH (material, &mesh->materials) {
        if (!material->texture_name || !is_used[material - mesh->materials.items]) continue;
        const char *file = texture_path(&scratch, &beside, folder, material->texture_name);
        const wf_image *image = material->texture =
            file ? wf_images_get(meshes->images, file, &why) : NULL;
        if (image)
            wf_hash_bytes(&hash, (const char *)image->pixels,
                          sizeof(wf_rgba) * (size_t)image->width * (size_t)image->height);
        else if (!mesh->complaint)
            mesh->complaint = wf_arena_format(
                &mesh->arena, "the model \"%s\" shows a plain color in place of a texture: %s",
                path, file ? why.text : "its name is not UTF-8");
    }
    mesh->fingerprint = hash.bits;
    wf_arena_free(&scratch);
}

static bool load(const wf_meshes *meshes, const char *path, outcome *known, wf_error *error) {
    wf_text bytes = {0};
    wf_mesh fresh = {0};
    bool loads = wf_file_read(meshes->images->root, path, &bytes, error) &&
                 wf_mesh_read_3ds(&fresh, &bytes, path, error);
    if (loads) {
        wf_mesh_free(&known->mesh);
        *known = (outcome){.mesh = fresh};
        wf_hash_bytes(&known->of_file, bytes.bytes, bytes.length);
        find_textures(meshes, path, known);
    }
    wf_text_free(&bytes);
    return loads;
}

const wf_mesh *wf_meshes_get(wf_meshes *meshes, const char *path, wf_error *error) {
    outcome *known = wf_map_get(&meshes->loaded, path);
    if (!known) {
        wf_heap *outer = wf_heap_use(NULL); // Content is no part of a simulation.
        known = WF_NEW(&meshes->arena, outcome, 1);
        if (!load(meshes, path, known, error))
            known->failure = wf_arena_copy(&meshes->arena, error->text);
        wf_map_set(&meshes->loaded, wf_arena_copy(&meshes->arena, path), known);
        wf_heap_use(outer);
    }
    if (known->failure) wf_fail(error, "%s", known->failure);
    return known->failure ? NULL : &known->mesh;
}

bool wf_meshes_reload(wf_meshes *meshes, const char *path, wf_error *error) {
    bool fine = true;
    WF_EACH (entry, &meshes->loaded.entries) {
        outcome *known = entry->value;
        if (wf_path_means(entry->key, path))
            fine &= load(meshes, entry->key, known, error);
        else if (!known->failure)
            find_textures(meshes, entry->key, known);
    }
    return fine;
}

void wf_meshes_free(wf_meshes *meshes) {
    WF_EACH (entry, &meshes->loaded.entries) wf_mesh_free(&((outcome *)entry->value)->mesh);
    wf_map_free(&meshes->loaded);
    wf_arena_free(&meshes->arena);
}
