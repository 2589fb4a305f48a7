// A script's boxes and fibers, their automatic layout and their routes, as `weft graph` has them.
#include "editor/internal.h"
#include "tools/diagram/diagram.h"

static const char *const box_kinds[] = {"plain", "root", "dead", "unknown", NULL};
static const char *const fiber_kinds[] = {"always", "true", "false", "output", NULL};

static void set_color(lua_State *L, const char *key, uint32_t color) {
    wf_set_integer(L, key, (lua_Integer)color << 8 | 0xFF);
}

// A new table, whose `item` is the document's own.
static void push_record(lua_State *L, int source) {
    lua_createtable(L, 0, 16);
    lua_rawgeti(L, 2, source);
    lua_setfield(L, -2, "item");
}

static void push_box(lua_State *L, const wf_node_box *box) {
    push_record(L, box->source);
    wf_set_string(L, "short_id", box->short_id);
    wf_set_string(L, "store", box->store);
    wf_set_string(L, "type", box->type);
    wf_set_string(L, "target", box->target);
    wf_set_string(L, "kind", box_kinds[box->kind]);
    wf_set_flag(L, "pinned", box->pinned);
    wf_set_number(L, "x", box->frame.x);
    wf_set_number(L, "y", box->frame.y);
    wf_set_number(L, "width", box->frame.width);
    wf_set_number(L, "height", box->frame.height);
    lua_createtable(L, box->details.count, 0);
    WF_EACH (detail, &box->details) {
        lua_createtable(L, 0, 3);
        wf_set_string(L, "name", detail->name);
        wf_set_string(L, "value", detail->value);
        wf_set_flag(L, "computed", detail->computed);
        wf_append(L);
    }
    lua_setfield(L, -2, "details");
}

static void push_fiber(lua_State *L, const wf_drawn_fiber *fiber) {
    push_record(L, fiber->source);
    wf_set_integer(L, "from_index", fiber->from.box + 1);
    wf_set_integer(L, "to_index", fiber->to.box + 1);
    wf_set_string(L, "kind", fiber_kinds[fiber->kind]);
    wf_set_flag(L, "looping", fiber->looping);
    wf_set_flag(L, "enters_input", fiber->enters_input);
}

// A called graph starts at its roots, and a script with no events does not.
static wf_script *read_graph(const wf_site *site, bool roots_start, wf_arena *arena) {
    if (roots_start) return wf_script_read_called(site, arena);
    cJSON_DeleteItemFromObjectCaseSensitive(site->document->root, "graph");
    cJSON_DeleteItemFromObjectCaseSensitive(site->document->root, "on");
    return wf_script_read(site, site->document->root, 1, NULL, arena);
}

// describe(graph, roots_start) gives the boxes and the fibers. The check tells of its faults.
int wf_describe_graph(lua_State *L) {
    bool roots_start = lua_toboolean(L, 2);
    wf_arena arena = {0};
    wf_report unheard = {0};
    wf_document document = {.path = "", .root = wf_check_json(L)};
    document.places = WF_NEW(&arena, wf_position, lua_rawlen(L, 2) + 2);
    wf_script *script = read_graph(&(wf_site){&unheard, &document, NULL}, roots_start, &arena);
    const wf_map *types = wf_engine_node_types(wf_editor_of(L)->engine);
    wf_diagram diagram = script ? wf_diagram_of(script, types, &arena) : (wf_diagram){0};
    lua_createtable(L, diagram.boxes.count, 0);
    WF_EACH (box, &diagram.boxes) {
        push_box(L, box);
        wf_append(L);
    }
    lua_createtable(L, diagram.fibers.count, 0);
    WF_EACH (fiber, &diagram.fibers) {
        push_fiber(L, fiber);
        wf_append(L);
    }
    cJSON_Delete(document.root);
    wf_report_free(&unheard);
    wf_arena_free(&arena);
    return 2;
}

// Each reads a field of the table on top of the stack. A flag counts as 0 or 1.
static double number_at(lua_State *L, const char *key) {
    lua_getfield(L, -1, key);
    double number = lua_isboolean(L, -1) ? lua_toboolean(L, -1) : lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

static int choice_at(lua_State *L, const char *key, const char *const *choices) {
    lua_getfield(L, -1, key);
    int index = wf_choice_index(choices, lua_tostring(L, -1));
    lua_pop(L, 1);
    return index;
}

static wf_node_box read_box(lua_State *L, bool keeps_pin) {
    wf_node_box box = {.kind = (wf_box_kind)choice_at(L, "kind", box_kinds),
                       .pinned = keeps_pin && number_at(L, "pinned") != 0,
                       .frame = {.width = number_at(L, "width"), .height = number_at(L, "height")}};
    if (box.pinned) box.frame.x = number_at(L, "x");
    if (box.pinned) box.frame.y = number_at(L, "y");
    return box;
}

static wf_drawn_fiber read_fiber(lua_State *L) {
    wf_drawn_fiber fiber = {.from.box = (int)number_at(L, "from_index") - 1,
                            .to.box = (int)number_at(L, "to_index") - 1,
                            .kind = (wf_fiber_kind)choice_at(L, "kind", fiber_kinds),
                            .looping = number_at(L, "looping") != 0,
                            .enters_input = number_at(L, "enters_input") != 0};
    if (fiber.kind != WF_FIBER_TRUE && fiber.kind != WF_FIBER_FALSE) return fiber;
    fiber.label = "T";
    fiber.label_frame = (wf_rectangle){.width = WF_LABEL_HEIGHT, .height = WF_LABEL_HEIGHT};
    return fiber;
}

static void append_point(lua_State *L, wf_xy point) {
    lua_pushnumber(L, point.x);
    wf_append(L);
    lua_pushnumber(L, point.y);
    wf_append(L);
}

// arrange(boxes, fibers, keeps_pins) takes what `describe` gave, with boxes of any sizes, and gives
// x, y, x, y...
static int l_arrange(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, 2, LUA_TTABLE);
    bool keeps_pins = lua_toboolean(L, 3);
    wf_arena arena = {0};
    wf_diagram diagram = {0};
    for (int i = 1; lua_rawgeti(L, 1, i) == LUA_TTABLE; i++, lua_pop(L, 1))
        WF_PUSH_IN(&arena, &diagram.boxes, read_box(L, keeps_pins));
    for (int i = 1; lua_rawgeti(L, 2, i) == LUA_TTABLE; i++, lua_pop(L, 1))
        WF_PUSH_IN(&arena, &diagram.fibers, read_fiber(L));
    wf_diagram_lay_out(&diagram, &arena);
    lua_createtable(L, 2 * diagram.boxes.count, 0);
    WF_EACH (box, &diagram.boxes) append_point(L, (wf_xy){box->frame.x, box->frame.y});
    wf_arena_free(&arena);
    return 1;
}

static const char *const sides[] = {
    [WF_TOP] = "top", [WF_RIGHT] = "right", [WF_BOTTOM] = "bottom", [WF_LEFT] = "left", NULL};

static wf_port port_at(lua_State *L, int index) {
    lua_rawgeti(L, -1, index);
    wf_port port = {.side = (wf_side)choice_at(L, "side", sides),
                    .at = {number_at(L, "x"), number_at(L, "y")}};
    lua_pop(L, 1);
    return port;
}

static wf_port_pair read_ports(lua_State *L) {
    return (wf_port_pair){port_at(L, 1), port_at(L, 2)};
}

// Calls the second argument of `route`.
static bool find_obstacle(void *L, wf_rectangle area, wf_rectangle *found) {
    const double numbers[] = {area.x, area.y, area.width, area.height};
    lua_pushvalue(L, 2);
    for (int i = 0; i < WF_COUNT(numbers); i++) lua_pushnumber(L, numbers[i]);
    lua_call(L, WF_COUNT(numbers), 1);
    bool any = lua_istable(L, -1);
    if (any)
        *found = (wf_rectangle){number_at(L, "x"), number_at(L, "y"), number_at(L, "width"),
                                number_at(L, "height")};
    lua_pop(L, 1);
    return any;
}

// As short lines. A piece whose controls are its ends is one line.
static void push_curve(lua_State *L, const wf_drawn_fiber *fiber) {
    enum { MOST_STEPS = 14, LEAST_STEPS = 4, STEP = 4 };
    lua_newtable(L);
    append_point(L, fiber->curve.items[0]);
    for (int i = 0; i + 3 < fiber->curve.count; i += 3) {
        const wf_xy *piece = &fiber->curve.items[i];
        double width = fabs(piece[3].x - piece[0].x), height = fabs(piece[3].y - piece[0].y);
        int steps = piece[1].x == piece[0].x && piece[1].y == piece[0].y
                        ? 1
                        : (int)fmax(LEAST_STEPS, fmin((width + height) / STEP, MOST_STEPS));
        for (int step = 1; step <= steps; step++)
            append_point(L, wf_point_on_piece(piece, (double)step / steps));
    }
}

// route(request, find_obstacles)
static int l_route(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    lua_pushvalue(L, 1);
    wf_arena arena = {0};
    wf_route_desc desc = {.may_go_round = number_at(L, "may_go_round") != 0,
                          .least_x = number_at(L, "least_x"),
                          .most_x = number_at(L, "most_x"),
                          .lane = (int)number_at(L, "lane"),
                          .obstacles = {find_obstacle, L}};
    for (int i = 1; lua_rawgeti(L, 1, i) == LUA_TTABLE; i++, lua_pop(L, 1))
        WF_PUSH_IN(&arena, &desc.choices, read_ports(L));
    lua_getfield(L, 1, "last_resort");
    desc.last_resort = read_ports(L);
    wf_drawn_fiber fiber = {0};
    wf_route_fiber(&fiber, &desc, &arena);
    lua_createtable(L, 0, 5);
    push_curve(L, &fiber);
    lua_setfield(L, -2, "points");
    wf_set_number(L, "heading_x", (fiber.to.side == WF_LEFT) - (fiber.to.side == WF_RIGHT));
    wf_set_number(L, "heading_y", fiber.to.side == WF_TOP);
    wf_set_number(L, "label_x", fiber.label_frame.x);
    wf_set_number(L, "label_y", fiber.label_frame.y);
    wf_arena_free(&arena);
    return 1;
}

static void push_colors(lua_State *L, const wf_palette *palette) {
    lua_newtable(L);
    set_color(L, "canvas", palette->canvas);
    set_color(L, "text", palette->text);
    set_color(L, "faint_text", palette->faint_text);
    set_color(L, "setting", palette->setting);
    set_color(L, "variable", palette->variable);
    set_color(L, "target", palette->target);
    for (int i = 0; i < WF_FIBER_KIND_COUNT; i++) set_color(L, fiber_kinds[i], palette->fibers[i]);
}

int wf_open_editor_diagram(lua_State *L) {
    static const luaL_Reg functions[] = {{"arrange", l_arrange}, {"route", l_route}, {NULL, NULL}};
    luaL_newlib(L, functions);
    wf_set_integer(L, "arrow_length", WF_ARROW_LENGTH);
    push_colors(L, &wf_diagram_palette);
    lua_setfield(L, -2, "colors");
    lua_newtable(L);
    for (int i = 0; i < WF_BOX_KIND_COUNT; i++) {
        lua_newtable(L);
        set_color(L, "body", wf_diagram_palette.boxes[i].body);
        set_color(L, "header", wf_diagram_palette.boxes[i].header);
        set_color(L, "border", wf_diagram_palette.boxes[i].border);
        lua_setfield(L, -2, box_kinds[i]);
    }
    lua_setfield(L, -2, "box_colors");
    return 1;
}
