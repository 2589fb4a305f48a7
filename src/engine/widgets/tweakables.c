// The rows of a menu of tweakables, and reading and setting what they stand for.
#include <string.h>

#include "api/convert.h"
#include "api/modules.h"
#include "engine/widgets/internal.h"
#include "engine/widgets/tweak_name.h"

wf_tweak_name wf_tweak_name_of(const wf_world *world, const wf_tweak *tweak) {
    const char *dot = strrchr(tweak->name, '.');
    wf_tweak_name name = {.member = dot ? dot + 1 : tweak->name};
    if (!dot) return name;
    memcpy(name.entity, tweak->name, (size_t)(dot - tweak->name));
    char *inner = strrchr(name.entity, '.');
    name.component = inner ? wf_world_component(world, inner + 1) : NULL;
    if (name.component)
        *inner = '\0';
    else if (wf_fields_find(wf_transform_component.schema.fields, name.member, NULL))
        name.component = &wf_transform_component;
    if (name.component)
        name.field = wf_fields_find(name.component->schema.fields, name.member, NULL);
    return name;
}

int wf_tweak_rows(wf_type type) {
    if (type.kind == WF_BOOLEAN || type.kind == WF_INTEGER || type.kind == WF_FLOAT) return 1;
    return type.kind == WF_COLOR ? 4 : type.kind == WF_VECTOR || type.kind == WF_POINT ? 2 : 0;
}

// A read, and then a write if there is a row.
typedef struct access {
    wf_simulation *sim;
    const wf_widget *menu, *row;
    const wf_tweak *tweak;
    wf_value value; // WF_NONE on failure.
} access;

static wf_value with_row(wf_value value, const wf_widget *row) {
    if (value.kind == WF_BOOLEAN) value.boolean = row->checked;
    if (value.kind == WF_INTEGER)
        value.integer = wf_value_integer(WF_FLOAT_VALUE(round(row->value)));
    if (value.kind == WF_FLOAT) value.number = row->value;
    if (wf_part_count(value.kind)) value.parts[row->part] = row->value;
    return value;
}

static bool reach_field(access *a, const wf_tweak_name *name, wf_entity entity) {
    wf_world *world = a->sim->world;
    if (!name->field || !wf_entity_data(world, entity, name->component)) return false;
    wf_assignment change = {name->field,
                            wf_entity_get(world, entity, name->component, name->field)};
    wf_error refusal;
    if (a->row) change.value = with_row(change.value, a->row);
    if (!a->row || wf_entity_set(world, entity, name->component, &change, 1, &refusal))
        a->value = change.value;
    return true;
}

static bool reach_variable(access *a, const char *name, wf_entity entity) {
    lua_State *L = wf_sandbox_lua(a->sim->sandbox);
    if (!wf_push_variable_table(L, entity, name)) return false;
    lua_getfield(L, -1, name);
    wf_to_value(L, -1, &a->value);
    if (a->row) {
        a->value = with_row(a->value, a->row);
        wf_push_value(L, a->value);
        lua_setfield(L, -3, name);
    }
    lua_pop(L, 2);
    return true;
}

static bool reach_in_screen(access *a, const wf_tweak_name *name) {
    wf_simulation *sim = a->sim;
    if (!*name->entity) return reach_variable(a, name->member, (wf_entity){0});
    sim->scratch.entities.count = 0;
    if (sim->world == a->menu->world)
        wf_entity_resolve(sim->world, a->menu->entity, name->entity, &sim->scratch.entities);
    wf_entity entity = sim->scratch.entities.count ? sim->scratch.entities.items[0]
                                                   : wf_world_find(sim->world, name->entity);
    if (!entity.generation) return false;
    return name->component ? reach_field(a, name, entity) : reach_variable(a, name->member, entity);
}

// In the menu's own screen, and then in each beneath it.
static void reach_in_stack(void *user) {
    access *a = user;
    wf_simulation *sim = a->sim;
    wf_screen *entered = sim->screen;
    wf_tweak_name name = wf_tweak_name_of(a->menu->world, a->tweak);
    int index = sim->screens.count - 1;
    while (sim->screens.items[index]->world != a->menu->world) index--;
    do wf_simulation_enter(sim, sim->screens.items[index]);
    while (!reach_in_screen(a, &name) && --index >= 0);
    wf_simulation_enter(sim, entered);
}

static wf_value reach(wf_simulation *sim, const wf_widget *menu, const wf_tweak *tweak,
                      const wf_widget *row) {
    access a = {sim, menu, row, tweak, {0}};
    wf_sandbox_exempt(reach_in_stack, &a);
    return wf_tweak_rows(wf_type_of(a.value.kind)) ? a.value : (wf_value){0};
}

bool wf_tweak_apply(wf_simulation *sim, const wf_widget *row, wf_value *value) {
    *value = reach(sim, row, row->tweak, row);
    return value->kind != WF_NONE;
}

// With no range given, from nothing to twice the present value.
static void choose_range(wf_widget *row, const wf_field *field, wf_value value) {
    const wf_tweak *tweak = row->tweak;
    bool is_pair = wf_tweak_rows(wf_type_of(value.kind)) == 2;
    double now = value.kind == WF_COLOR ? 0
                 : is_pair              ? fmax(fabs(value.parts[0]), fabs(value.parts[1]))
                                        : wf_value_number(value);
    double far = now == 0 || !isfinite(now) ? value.kind == WF_INTEGER ? 10 : 1 : 2 * now;
    row->min = tweak->min < tweak->max ? tweak->min : is_pair ? -far : fmin(far, 0);
    row->max = tweak->min < tweak->max ? tweak->max : fmax(far, 0);
    if (field && field->minimum < field->maximum) {
        row->min = fmax(row->min, field->minimum);
        row->max = fmin(row->max, field->maximum);
    }
    row->step = tweak->step > 0 ? tweak->step : pow(10, floor(log10((row->max - row->min) / 20)));
    if (value.kind == WF_INTEGER) row->step = fmax(round(row->step), 1);
}

static void add_rows(wf_widget *owner, wf_tweak *tweak, wf_value value) {
    wf_tweak_menu *menu = owner->menu;
    int count = value.kind == WF_NONE ? 1 : wf_tweak_rows(wf_type_of(value.kind));
    tweak->type = wf_type_of(value.kind);
    for (int part = 0; part < count; part++) {
        wf_widget row = menu->rows.items[0];
        row.kind = value.kind == WF_BOOLEAN ? WF_CHECKBOX : WF_SLIDER;
        row.focusable = true;
        row.tweak = tweak;
        row.part = part;
        row.text = count == 1 ? tweak->name
                              : wf_arena_format(&menu->arena, "%s.%c", tweak->name,
                                                (value.kind == WF_COLOR ? "rgba" : "xy")[part]);
        choose_range(&row, wf_tweak_name_of(owner->world, tweak).field, value);
        WF_PUSH_IN(&menu->arena, &menu->rows, row);
    }
}

static void build(wf_simulation *sim, wf_widget *owner) {
    if (!owner->menu) owner->menu = wf_allocate(sizeof *owner->menu);
    wf_tweak_menu *menu = owner->menu;
    wf_arena_free(&menu->arena);
    *menu = (wf_tweak_menu){0};
    menu->values = wf_arena_copy(&menu->arena, owner->values);
    wf_tweak read;
    wf_error unused;
    for (const char *at = menu->values; wf_tweak_read(&at, &read, &unused);)
        WF_PUSH_IN(&menu->arena, &menu->tweaks, read);
    WF_PUSH_IN(&menu->arena, &menu->rows,
               (wf_widget){.kind = WF_LABEL,
                           .text = "",
                           .font = "",
                           .align = WF_ALIGN_CENTER,
                           .visible = true,
                           .reveal = 1,
                           .world = owner->world,
                           .entity = owner->entity});
    WF_EACH (tweak, &menu->tweaks) add_rows(owner, tweak, reach(sim, owner, tweak, NULL));
    menu->rows.items[0].text = wf_arena_copy(&menu->arena, wf_widget_text(owner));
    menu->rows.items[0].visible = *owner->text;
}

// False if the rows no longer suit what their names reach. One whose entity has gone keeps them.
static bool read_values(wf_simulation *sim, const wf_widget *owner) {
    wf_value value = {0};
    WF_EACH (row, &owner->menu->rows) {
        memcpy(row->color, row->tweak ? owner->color : owner->accent, sizeof row->color);
        memcpy(row->accent, owner->accent, sizeof row->accent);
        if (!row->tweak) continue;
        if (!row->part) value = reach(sim, owner, row->tweak, NULL);
        if (value.kind == WF_NONE) row->tweak->type = wf_type_of(WF_NONE);
        if (value.kind != row->tweak->type.kind) return false;
        row->value = wf_part_count(value.kind) ? value.parts[row->part] : wf_value_number(value);
        row->checked = row->value != 0;
    }
    return true;
}

void wf_tweakables_refresh(wf_simulation *sim, wf_widget *tweakables) {
    const wf_tweak_menu *menu = tweakables->menu;
    wf_world_disarrange(tweakables->world);
    if (menu && wf_equal(menu->values, tweakables->values) &&
        wf_equal(menu->rows.items[0].text, wf_widget_text(tweakables)) &&
        read_values(sim, tweakables))
        return;
    build(sim, tweakables);
    read_values(sim, tweakables);
}
