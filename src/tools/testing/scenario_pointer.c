// What a scenario needs from C to work widgets, and to point at entities. lua/test/scenario.lua
// checks the arguments.
#include <string.h>

#include "api/convert.h"
#include "engine/pointer.h"
#include "tools/testing/scenario.h"

static wf_input *input_of(lua_State *L) { return &wf_simulation_of(L)->input; }

static int l_point(lua_State *L) {
    wf_input_point(input_of(L), (wf_xy){luaL_checknumber(L, 1), luaL_checknumber(L, 2)});
    return 0;
}

static int l_set_pointer_down(lua_State *L) {
    wf_input_set_pointer_down(input_of(L), lua_toboolean(L, 1));
    return 0;
}

static int l_scroll(lua_State *L) {
    wf_input_scroll(input_of(L), luaL_checknumber(L, 1));
    return 0;
}

static int l_type(lua_State *L) {
    wf_input_type(input_of(L), luaL_checkstring(L, 1));
    return 0;
}

// edit(name) gives false for an unknown key.
static int l_edit(lua_State *L) {
    int edit = wf_choice_index(wf_edit_names, luaL_checkstring(L, 1));
    if (edit >= 0) wf_input_edit(input_of(L), (wf_edit)edit);
    lua_pushboolean(L, edit >= 0);
    return 1;
}

// The space beside an icon at either end does not count.
static bool has_words(const wf_widget *widget, const char *wanted) {
    wf_text text = {0};
    const char *words = wf_widget_words(widget, &text), *first = words + strspn(words, " ");
    bool has =
        wf_equal(words, wanted) || (*wanted && wf_starts_with(first, wanted) &&
                                    !first[strlen(wanted) + strspn(first + strlen(wanted), " ")]);
    wf_text_free(&text);
    return has;
}

// How well a widget answers to the entity or name at index 1. 0: not at all.
static int fit(lua_State *L, const wf_widget *widget, wf_spelling *spelling) {
    if (!widget->member.next && !widget->tweak) return 0; // A menu's title.
    int own = widget->tweak ? 0 : 4 + wf_is_control(widget);
    if (!spelling->wanted) return wf_same(widget->entity, wf_check_entity(L, 1)) ? own : 0;
    const char *name = wf_entity_name(widget->world, widget->entity);
    if (name) wf_spelling_offer(spelling, name);
    if (own && wf_equal(name, spelling->wanted)) return own;
    if (!wf_is_control(widget) || widget->kind == WF_TEXT_FIELD) return 0;
    wf_spelling_offer(spelling, widget->text);
    bool says_so = wf_equal(widget->text, spelling->wanted) || has_words(widget, spelling->wanted);
    return says_so ? 1 + widget->at.shown : 0;
}

// While the button is down, any part of it will do, since what is dragged covers it.
static const char *aim_in_world(lua_State *L, const wf_ui_state *ui, wf_screen *screen,
                                wf_entity entity, wf_xy *at) {
    const wf_simulation *sim = ui->sim;
    bool is_running = false, covered = false;
    for (int i = wf_simulation_lowest_running(sim); i < sim->screens.count; i++)
        is_running |= sim->screens.items[i] == screen;
    if (!is_running) return "it is covered by a modal screen";
    if (wf_pointer_aim(ui, screen, entity, at, &covered) ||
        (covered && input_of(L)->next_pointer_down))
        return NULL;
    return covered ? "it is covered by a widget, or by an entity that takes the pointer"
                   : "it is not a widget, and no part of it is in sight";
}

// For a name or an entity that is no widget in the window. NULL if it has found where.
static const char *aim_at_entity(lua_State *L, const wf_ui_state *ui, wf_spelling *spelling,
                                 wf_xy *at) {
    const wf_screens *screens = &ui->sim->screens;
    for (int i = screens->count - 1; i >= 0; i--) {
        const wf_world *world = screens->items[i]->world;
        wf_entity entity =
            spelling->wanted ? wf_world_find(world, spelling->wanted) : wf_check_entity(L, 1);
        if (wf_entity_alive(world, entity))
            return aim_in_world(L, ui, screens->items[i], entity, at);
    }
    if (!spelling->wanted) return "it has been destroyed";
    return lua_pushfstring(L, "no widget has that name or text%s", wf_spelling_hint(spelling));
}

static const char *why_unreachable(lua_State *L, const wf_ui_state *ui, const wf_widget *widget,
                                   wf_xy at) {
    if (!widget->at.shown) return "it is hidden";
    if (!widget->at.enabled) return "it is disabled";
    if (!wf_box_holds(widget->at.clip, at))
        return "it is outside the window, or scrolled out of sight";
    const wf_widget *top = wf_ui_pick(ui, at);
    if (!wf_is_control(widget) || top == widget) return NULL;
    if (!top) return "it has no size";
    const char *name = wf_entity_name(top->world, top->entity);
    return lua_pushfstring(L, name ? "it is covered by the %s \"%s\"" : "it is covered by a %s",
                           wf_widget_components[top->kind]->schema.name, name);
}

static wf_xy aim_at(const wf_widget *widget, double value) {
    wf_box track = widget->kind == WF_SLIDER ? wf_slider_track(widget) : (wf_box){0};
    double part = widget->max > widget->min && !isnan(value)
                      ? fmax(0, fmin((value - widget->min) / (widget->max - widget->min), 1))
                      : 0.5;
    double x = widget->kind == WF_SLIDER       ? wf_mix(track.left, track.right, part)
               : widget->kind == WF_TEXT_FIELD ? wf_control_inside(widget).right
                                               : 0;
    return wf_affine_apply(widget->at.map, (wf_xy){x, 0});
}

// A choice does not know how many of its options the box has room for, so nor need a scenario.
static void scroll_to_option(wf_ui_state *ui, wf_widget *widget) {
    const wf_screen *top = ui->sim->screens.items[wf_simulation_lowest_running(ui->sim)];
    if (top->is_dialogue_box && top->world == widget->world && widget->kind == WF_BUTTON &&
        widget->at.shown && widget->at.enabled && !wf_box_holds(widget->at.clip, aim_at(widget, 0)))
        wf_focus_move_to(ui, widget);
}

// aim(widget [, value]) gives where to click and the widget's component, or nil and why not.
static int l_aim(lua_State *L) {
    const wf_trial *trial = lua_touserdata(L, lua_upvalueindex(1));
    wf_spelling spelling = {.wanted = lua_tostring(L, 1)};
    double value = luaL_optnumber(L, 2, NAN);
    wf_ui_state *ui = wf_engine_ui(trial->engine);
    wf_widget *widget = NULL;
    int best = 1;
    const char *why = "a scenario cannot work widgets from inside a tick";
    wf_xy at = {0, 0};
    if (!trial->ticking) {
        wf_ui_gather(ui);
        WF_EACH (each, &ui->widgets) {
            int score = fit(L, *each, &spelling);
            if (score >= best) widget = *each, best = score;
        }
        if (widget) scroll_to_option(ui, widget);
        if (widget) at = aim_at(widget, value);
        why = widget ? why_unreachable(L, ui, widget, at) : aim_at_entity(L, ui, &spelling, &at);
    }
    wf_push_value(L, why ? (wf_value){0} : WF_POINT_VALUE(at.x, at.y));
    lua_pushstring(L, why      ? why
                      : widget ? wf_widget_components[widget->kind]->schema.name
                               : "thing in the world");
    return 2;
}

const luaL_Reg wf_trial_pointer_bindings[] = {
    {"point", l_point},
    {"set_pointer_down", l_set_pointer_down},
    {"scroll", l_scroll},
    {"type", l_type},
    {"edit", l_edit},
    {"aim", l_aim},
    {0},
};
