// What scripts can ask of a tilemap.
#include "world/components/components.h"
#include "world/physics/terrain.h"
#include "world/scene/internal.h"
#include "world/tiled/tilemap.h"

// A place in the world, as a tilemap sees it.
typedef struct spot {
    wf_tilemap *tilemap;
    wf_xy in_world, pixel;
} spot;

// False if there is no map, or no such place.
static bool find_spot(wf_world *world, wf_entity entity, wf_value place, spot *found) {
    found->tilemap = wf_entity_data(world, entity, &wf_tilemap_component);
    found->in_world = (wf_xy){place.parts[0], place.parts[1]};
    if (place.kind == WF_ENTITY) {
        if (!wf_entity_exists(world, place.entity)) return false;
        wf_transform other = wf_entity_world_transform(world, place.entity);
        found->in_world = (wf_xy){other.x, other.y};
    }
    wf_transform at = wf_entity_world_transform(world, entity);
    wf_affine inverse;
    if (!wf_affine_invert(wf_transform_map(&at), &inverse)) return false;
    found->pixel = wf_affine_apply(inverse, found->in_world);
    return wf_tilemap_open(world, entity, found->tilemap);
}

static wf_cell slot_in(const spot *at, int layer) {
    const wf_tiled_map *map = at->tilemap->map;
    wf_xy offset = map->layers.items[layer]->offset;
    return wf_tiled_slot_at(map, (wf_xy){at->pixel.x - offset.x, at->pixel.y - offset.y});
}

static uint32_t cell_in(const spot *at, int layer) {
    return wf_grid_get(&at->tilemap->layers[layer].cells, slot_in(at, layer));
}

static bool is_chosen(const spot *at, int index, const char *name) {
    const wf_tiled_layer *layer = at->tilemap->map->layers.items[index];
    return layer->kind == WF_TILE_LAYER && (!*name || wf_equal(layer->name, name));
}

// The front one of the chosen layers that has a tile there, or else the back one. -1 for none.
static int find_layer(const spot *at, const char *name, wf_error *error) {
    const wf_tiled_map *map = at->tilemap->map;
    int found = -1;
    for (int i = 0; i < map->layers.count; i++)
        if (is_chosen(at, i, name) && (found < 0 || cell_in(at, i))) found = i;
    if (found >= 0 || !*name) return found;
    wf_spelling spelling = {.wanted = name};
    for (int i = 0; i < map->layers.count; i++)
        if (is_chosen(at, i, "")) wf_spelling_offer(&spelling, map->layers.items[i]->name);
    wf_fail(error, "\"%s\" has no tile layer \"%.100s\"%s", map->path, name,
            wf_spelling_hint(&spelling));
    return -1;
}

static bool tile_at(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
                    wf_error *error) {
    spot at;
    *value = WF_INTEGER_VALUE(0);
    if (!find_spot(world, entity, arguments[0], &at)) return true;
    int layer = find_layer(&at, arguments[1].string, error);
    if (layer >= 0) value->integer = (int32_t)(cell_in(&at, layer) & WF_TILE_ID);
    return layer >= 0 || !*arguments[1].string;
}

static wf_value property_of(wf_tile tile, const wf_tiled_layer *layer, const char *name) {
    const wf_tiled_property *found =
        tile.details ? wf_tiled_property_find(&tile.details->properties, name) : NULL;
    if (!found && tile.details && *tile.details->class && wf_equal(name, "class"))
        return WF_STRING_VALUE(tile.details->class);
    if (!found) found = wf_tiled_property_find(&tile.set->properties, name);
    if (!found) found = wf_tiled_layer_property(layer, name);
    return found ? found->value : (wf_value){0};
}

static bool tile_property(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
                          wf_error *error) {
    const char *name = arguments[1].string, *layer = arguments[2].string;
    spot at;
    *value = (wf_value){0};
    if (!find_spot(world, entity, arguments[0], &at)) return true;
    if (find_layer(&at, layer, error) < 0) return !*layer;
    const wf_tiled_map *map = at.tilemap->map;
    for (int i = map->layers.count - 1; i >= 0 && value->kind == WF_NONE; i--) {
        wf_tile tile = wf_tiled_tile_of(map, is_chosen(&at, i, layer) ? cell_in(&at, i) : 0);
        if (tile.set) *value = property_of(tile, map->layers.items[i], name);
    }
    return true;
}

static bool solid_at(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
                     wf_error *error) {
    (void)error;
    spot at;
    *value = WF_BOOLEAN_VALUE(find_spot(world, entity, arguments[0], &at) &&
                              wf_terrain_holds(&at.tilemap->body, at.in_world));
    return true;
}

bool wf_tiled_has_slot(const wf_tiled_map *map, wf_cell slot) {
    wf_cell cell = wf_tiled_cell_of_slot(map, slot);
    if (map->infinite) return abs(cell.x) <= WF_MAX_MAP_SIDE && abs(cell.y) <= WF_MAX_MAP_SIDE;
    return cell.x >= 0 && cell.x < map->width && cell.y >= 0 && cell.y < map->height;
}

static bool set_tile(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
                     wf_error *error) {
    uint32_t tile = (uint32_t)arguments[1].integer;
    spot at;
    *value = WF_BOOLEAN_VALUE(false);
    if (!find_spot(world, entity, arguments[0], &at)) return true;
    const wf_tiled_map *map = at.tilemap->map;
    if (tile && !wf_tile_exists(wf_tiled_tile_of(map, tile)))
        return wf_fail(error, "no tileset of \"%s\" has tile %u", map->path, tile);
    int layer = find_layer(&at, arguments[2].string, error);
    if (layer < 0) return !*arguments[2].string;
    if (at.tilemap->layers[layer].cells.block_count > WF_MAX_MAP_BLOCKS)
        return wf_fail(error, "the tiles are scattered past the limit of %d cells in a map",
                       WF_MAX_MAP_CELLS);
    wf_cell slot = slot_in(&at, layer);
    value->boolean = wf_tiled_has_slot(map, slot);
    if (value->boolean) wf_tilemap_set_cell(at.tilemap, layer, slot, tile);
    return true;
}

static bool cell_at(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
                    wf_error *error) {
    (void)error;
    spot at;
    if (!find_spot(world, entity, arguments[0], &at)) return true;
    const wf_tiled_map *map = at.tilemap->map;
    wf_cell cell = wf_tiled_cell_of_slot(map, wf_tiled_slot_at(map, at.pixel));
    *value = WF_POINT_VALUE(cell.x, cell.y);
    return true;
}

static bool cell_position(void *world, wf_entity entity, const wf_value *arguments, wf_value *value,
                          wf_error *error) {
    (void)error;
    wf_tilemap *tilemap = wf_entity_data(world, entity, &wf_tilemap_component);
    if (!wf_tilemap_open(world, entity, tilemap)) return true;
    wf_cell cell = {(int)floor(arguments[0].parts[0]), (int)floor(arguments[0].parts[1])};
    wf_box box = wf_tiled_slot_box(tilemap->map, wf_tiled_slot(tilemap->map, cell));
    wf_transform at = wf_entity_world_transform(world, entity);
    wf_xy centre = wf_affine_apply(wf_transform_map(&at), wf_box_centre(box));
    *value = WF_POINT_VALUE(centre.x, centre.y);
    return true;
}

#define AT                                                                                         \
    .name = "at", .type.kind = WF_PLACE, .required = true, WF_WITHIN(WF_MAX_COORDINATE),           \
    .doc = "A point in the world, or an entity."
#define LAYER(fallback)                                                                            \
    .name = "layer", .type.kind = WF_STRING, .doc = "A tile layer's name. Empty: " fallback "."

static const wf_field place_parameters[] = {{AT}};
static const wf_field tile_parameters[] = {{AT}, {LAYER("the front one with a tile there")}};

static const wf_field property_parameters[] = {
    {AT},
    {.name = "name",
     .type.kind = WF_STRING,
     .required = true,
     .doc = "The property's name, or \"class\" for the tile's class."},
    {LAYER("the front one whose tile has the property")},
};

static const wf_field set_parameters[] = {
    {AT},
    {.name = "tile",
     .type.kind = WF_INTEGER,
     .maximum = WF_TILE_ID,
     .doc = "Its number in the map, as `tile_at` gives it. 0 empties the cell."},
    {LAYER("the front one with a tile there, or else the back one")},
};

static const wf_field cell_parameters[] = {
    {.name = "cell",
     .type.kind = WF_POINT,
     .required = true,
     WF_WITHIN(10 * WF_MAX_MAP_SIDE),
     .doc = "Its column and row."},
};

const wf_function wf_tilemap_functions[WF_TILEMAP_FUNCTION_COUNT] = {
    {"tile_at",
     "Gives the number of the tile at a place, or 0 if there is none.",
     WF_FIELD_LIST(tile_parameters),
     {.kind = WF_INTEGER},
     .call = tile_at},
    {"tile_property",
     "Gives a property of the tile at a place, or of its tileset or layer.",
     WF_FIELD_LIST(property_parameters),
     {.kind = WF_ANY},
     .call = tile_property},
    {"solid_at",
     "Whether the map is solid at a place.",
     WF_FIELD_LIST(place_parameters),
     {.kind = WF_BOOLEAN},
     .call = solid_at},
    {"set_tile",
     "Changes the tile at a place, and what is solid with it. False outside the map.",
     WF_FIELD_LIST(set_parameters),
     {.kind = WF_BOOLEAN},
     .call = set_tile},
    {"cell_at",
     "Gives the column and row of the cell at a place.",
     WF_FIELD_LIST(place_parameters),
     {.kind = WF_POINT},
     .call = cell_at},
    {"cell_position",
     "Gives the centre of a cell, in the world.",
     WF_FIELD_LIST(cell_parameters),
     {.kind = WF_POINT},
     .call = cell_position},
};
