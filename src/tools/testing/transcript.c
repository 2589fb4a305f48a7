#include "tools/testing/transcript.h"

#include <inttypes.h>
#include <string.h>

#include "api/collections.h"
#include "api/convert.h"
#include "base/canonical.h"
#include "base/limits.h"
#include "engine/inspect.h"
#include "engine/widgets/widgets.h"
#include "graph/quoting.h"

// More would bury the input.
enum { MOST_LOGS_IN_A_ROW = 3, MOST_POSITIONS = 8, LARGEST_CHECK = 400 };

typedef struct start {
    wf_entity entity;
    wf_xy at;
} start;

typedef struct scribe {
    wf_transcript out;
    wf_arena arena;
    wf_engine *engine;
    const wf_simulation *sim;
    int64_t stepped; // The ticks that the lines so far run.
    wf_text checks;  // For after the next step.
    int check_count;
    wf_names logged;
    const char *level; // Of the top screen.
    wf_map starts;     // By name, where each entity was when it was first seen.
} scribe;

static void line(wf_text *text, const char *format, ...) WF_PRINTF(2);

static void line(wf_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wf_text_add(text, "  ");
    wf_text_vformat(text, format, arguments);
    wf_text_add(text, "\n");
    va_end(arguments);
}

static const char *quoted(scribe *s, const char *text) {
    return text ? wf_lua_string(&s->arena, text) : "nil";
}

static const char *exact(scribe *s, double number) {
    wf_text text = {0};
    wf_json_write_number(number, &text);
    return wf_text_finish(&text, &s->arena);
}

static void note_log(void *user, const wf_record *record) {
    if (record->kind != WF_RECORD_LOG) return;
    scribe *s = user;
    const char *whole = wf_arena_format(&s->arena, "[%" PRId64 "] %s", record->tick, record->text);
    line(&s->out.outcome, "%s", whole);
    if (s->check_count == MOST_LOGS_IN_A_ROW || wf_map_get(&s->logged.map, record->text)) return;
    s->check_count++;
    wf_intern(&s->logged, record->text);
    line(&s->checks, "t:logged(%s)", quoted(s, *record->text == '[' ? whole : record->text));
}

static void catch_up(scribe *s) {
    int64_t ticks = s->sim->ticks - s->stepped;
    if (ticks == 1) line(&s->out.body, "t:step()");
    if (ticks > 1) line(&s->out.body, "t:step(%" PRId64 ")", ticks);
    wf_text_add(&s->out.body, wf_text_string(&s->checks));
    wf_text_clear(&s->checks);
    s->check_count = 0;
    s->stepped = s->sim->ticks;
}

static wf_xy position_of(const wf_world *world, wf_entity entity) {
    const wf_transform *own = wf_entity_data(world, entity, &wf_transform_component);
    return (wf_xy){own->x, own->y};
}

// The named entities that a scenario can find, and that are not parts of others.
static wf_entities findable(const wf_world *world) {
    wf_entities all = {0};
    int count = 0;
    wf_world_tagged(world, NULL, &all);
    WF_EACH (entity, &all) {
        const char *name = wf_entity_name(world, *entity);
        if (name && wf_same(wf_world_find(world, name), *entity) &&
            !wf_entity_parent(world, *entity).generation)
            all.items[count++] = *entity;
    }
    all.count = count;
    return all;
}

static void note_starts(scribe *s) {
    const wf_world *world = wf_scenario_screen(s->sim)->world;
    wf_entities named = findable(world);
    WF_EACH (entity, &named) {
        const char *name = wf_entity_name(world, *entity);
        start *known = wf_map_get(&s->starts, name);
        if (known && wf_same(known->entity, *entity)) continue;
        known = WF_NEW(&s->arena, start, 1);
        *known = (start){*entity, position_of(world, *entity)};
        wf_map_set(&s->starts, wf_arena_copy(&s->arena, name), known); // It outlives the level.
    }
    WF_FREE(&named);
}

// Each change of screens ends a paragraph.
static void follow_screens(scribe *s) {
    const wf_screens *screens = &s->sim->screens;
    if (!screens->count || screens->items[screens->count - 1]->level == s->level) return;
    bool is_first = !s->level;
    s->level = screens->items[screens->count - 1]->level;
    note_starts(s);
    if (is_first) return;
    catch_up(s);
    wf_text_add(&s->out.body, "  t:equal(weft.screens(), {");
    for (int i = 0; i < screens->count; i++)
        wf_text_format(&s->out.body, "%s %s", i ? "," : "", quoted(s, screens->items[i]->level));
    wf_text_add(&s->out.body, " })\n\n");
    line(&s->out.outcome, "%" PRId64 " %s", s->sim->ticks, s->level);
}

static const char *literal(scribe *s, wf_value value);

static const char *collection_literal(scribe *s, wf_value value) {
    wf_collection contents = wf_contents(value);
    wf_text text = {0};
    const char *item = "";
    for (int i = 0; i < contents.count && item; i++) {
        item = literal(s, contents.items[i]);
        wf_text_add(&text, i ? ", " : " ");
        if (contents.keys) wf_text_format(&text, "%s = ", wf_lua_key(&s->arena, contents.keys[i]));
        if (item) wf_text_add(&text, wf_equal(item, "nil") ? "false" : item);
    }
    const char *items = wf_text_finish(&text, &s->arena);
    return item ? wf_arena_format(&s->arena, "{%s%s}", items, *items ? " " : "") : NULL;
}

// The value of a variable that holds a collection. False if it takes more than `room`.
static bool read_collection(scribe *s, wf_held_variable held, int64_t room, wf_value *value) {
    lua_State *L = wf_sandbox_lua(s->sim->sandbox);
    lua_rawgeti(L, LUA_REGISTRYINDEX, held.table);
    lua_getfield(L, -1, held.variable->name);
    bool fits = wf_read_collection(L, -1, &(wf_collection_reader){&s->arena, .room = room}, value);
    lua_pop(L, 2);
    return fits;
}

// NULL for what Lua has no plain way to write.
static const char *literal(scribe *s, wf_value value) {
    if (wf_is_collection(value.kind)) return collection_literal(s, value);
    const wf_world *world = wf_scenario_screen(s->sim)->world;
    wf_text text = {0};
    if (!wf_value_finite(value)) return NULL;
    if (value.kind == WF_STRING) return quoted(s, value.string);
    if (value.kind == WF_FLOAT) return exact(s, value.number);
    if (value.kind == WF_NONE || (value.kind == WF_ENTITY && !value.entity.generation))
        return "nil";
    if (value.kind == WF_ENTITY) {
        const char *name = wf_entity_name(world, value.entity);
        return name && wf_same(wf_world_find(world, name), value.entity)
                   ? wf_arena_format(&s->arena, "weft.find(%s)", quoted(s, name))
                   : NULL;
    }
    int parts = wf_part_count(value.kind);
    if (parts) wf_text_format(&text, "weft.%s(", wf_type_name(wf_type_of(value.kind)));
    for (int i = 0; i < parts; i++)
        wf_text_format(&text, "%s%s", exact(s, value.parts[i]), i + 1 < parts ? ", " : ")");
    if (!parts) wf_value_write(value, &text);
    return wf_text_finish(&text, &s->arena);
}

static void write_variable_edit(scribe *s, const wf_recording_entry *entry) {
    const wf_variable_edit *where = &entry->edit;
    const wf_screen *screen = wf_scenario_screen(s->sim);
    wf_held_variable held = wf_find_edited_variable(s->sim, &entry->edit, entry->name);
    const wf_variable *variable = held.variable;
    wf_value value;
    // The edit has been made, and may have been of one item.
    bool known =
        variable && (wf_is_collection(variable->type.kind)
                         ? read_collection(s, held, WF_MAX_STRING_BYTES, &value)
                         : wf_read_value(screen, variable->type, entry->text, &s->arena, &value));
    const char *written = known ? literal(s, value) : NULL;
    if (!written || where->node || where->scope == WF_SCOPE_SCRIPT ||
        s->sim->screens.items[where->screen] != screen ||
        (where->entity && !wf_world_find(screen->world, where->entity).generation))
        s->out.refused = s->out.refused ? s->out.refused : entry;
    else if (where->entity)
        line(&s->out.body, "weft.find(%s):set_var(%s, %s)", quoted(s, where->entity),
             quoted(s, variable->name), written);
    else
        line(&s->out.body, "weft.set_var(%s, %s)", quoted(s, variable->name), written);
}

static const char *remark_on_widget(scribe *s, wf_xy at) {
    wf_ui_state *ui = wf_engine_ui(s->engine);
    wf_ui_gather(ui);
    const wf_widget *widget = wf_ui_pick(ui, at);
    if (!widget || !wf_is_control(widget)) return "";
    const char *name = widget->kind != WF_TEXT_FIELD && widget->text && *widget->text
                           ? widget->text
                           : wf_entity_name(widget->world, widget->entity);
    return name ? wf_arena_format(&s->arena, " -- %s", wf_lua_comment(&s->arena, name)) : "";
}

static bool comes_next(const wf_recording_entry *entry, const wf_recording_entry *end,
                       wf_verb verb) {
    return entry + 1 < end && entry[1].verb == verb;
}

// Gives how many entries it has used, of those before `end`.
static int write_pointer(scribe *s, const wf_recording_entry *entry,
                         const wf_recording_entry *end) {
    bool presses = comes_next(entry, end, WF_DO_HOLD_POINTER),
         clicks = presses && comes_next(entry + 1, end, WF_DO_RELEASE_POINTER);
    line(&s->out.body, "t:%s(%s, %s)%s", clicks ? "click" : "move_pointer", exact(s, entry->at.x),
         exact(s, entry->at.y), presses ? remark_on_widget(s, entry->at) : "");
    return clicks ? 3 : 1;
}

static int write_typing(scribe *s, const wf_recording_entry *entry, const wf_recording_entry *end) {
    wf_text typed = {0};
    int count = 0;
    do wf_text_add(&typed, entry[count].text);
    while (comes_next(&entry[count++], end, WF_DO_TYPE));
    line(&s->out.body, "t:type(%s)", quoted(s, wf_text_finish(&typed, &s->arena)));
    return count;
}

static int write_entry(scribe *s, const wf_recording_entry *entry, const wf_recording_entry *end) {
    wf_text *body = &s->out.body;
    const char *verb = wf_verb_names[entry->verb];
    if (entry->verb == WF_DO_HASH) return 1;
    catch_up(s);
    if (entry->verb == WF_DO_MOVE_POINTER) return write_pointer(s, entry, end);
    if (entry->verb == WF_DO_TYPE) return write_typing(s, entry, end);
    if (entry->verb == WF_DO_SET)
        write_variable_edit(s, entry);
    else if (entry->verb == WF_DO_SET_SAVE || entry->verb == WF_DO_LABEL_KEY)
        line(body, "t:%s(%s, %s)", verb, quoted(s, entry->name), quoted(s, entry->text));
    else if (entry->verb == WF_DO_SCROLL)
        line(body, "t:%s(%s)", verb, exact(s, entry->amount));
    else if ((entry->verb == WF_DO_HOLD || entry->verb == WF_DO_PRESS) && entry->amount != 1)
        line(body, "t:%s(%s, %s)", verb, quoted(s, entry->name), exact(s, entry->amount));
    else
        line(body, "t:%s(%s)", verb, entry->name ? quoted(s, entry->name) : "");
    return 1;
}

static double to_thousandths(double number) {
    return fabs(number) < 1e9 ? round(number * 1000) / 1000 + 0 : number;
}

// One that is too long to read is checked by its length, if it is a list.
static void check_collection(scribe *s, wf_held_variable held) {
    const wf_variable *variable = held.variable;
    const char *name = quoted(s, variable->name);
    wf_value value;
    bool fits = read_collection(s, held, LARGEST_CHECK, &value);
    const char *expected = fits ? literal(s, value) : NULL;
    if (expected && !wf_equal(expected, literal(s, variable->initial)))
        line(&s->checks, "t:%s(weft.var(%s), %s)",
             wf_type_contains(variable->type, WF_FLOAT) ? "near" : "equal", name, expected);
    else if (!expected && variable->type.kind == WF_LIST)
        line(&s->checks, "t:equal(#weft.var(%s), %d)", name,
             wf_show_variable(s->sim, wf_scenario_screen(s->sim), held, &s->arena).count);
}

static void check_variables(scribe *s, const wf_globals *globals) {
    lua_State *L = wf_sandbox_lua(s->sim->sandbox);
    lua_rawgeti(L, LUA_REGISTRYINDEX, globals->table);
    WF_EACH (entry, &globals->variables.entries) {
        const wf_variable *variable = entry->value;
        if (wf_is_collection(variable->type.kind)) {
            check_collection(s, (wf_held_variable){variable, globals->table});
            continue;
        }
        wf_value value = {0};
        lua_getfield(L, -1, variable->name);
        wf_to_value(L, -1, &value);
        int numbers = value.kind == WF_FLOAT ? 1 : wf_part_count(value.kind);
        bool changed = !wf_value_identical(value, variable->initial.kind == WF_NONE
                                                      ? wf_value_zero(variable->type)
                                                      : variable->initial);
        for (int i = 0; i < numbers; i++) value.parts[i] = to_thousandths(value.parts[i]);
        const char *expected =
            changed && variable->type.kind != WF_ENTITY ? literal(s, value) : NULL;
        if (expected)
            line(&s->checks, "t:%s(weft.var(%s), %s)", numbers ? "near" : "equal",
                 quoted(s, variable->name), expected);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static void check_positions(scribe *s) {
    const wf_world *world = wf_scenario_screen(s->sim)->world;
    wf_entities named = findable(world);
    int count = 0;
    WF_EACH (entity, &named) {
        const char *name = wf_entity_name(world, *entity);
        const start *known = wf_map_get(&s->starts, name);
        wf_xy at = position_of(world, *entity);
        bool stayed = known && hypot(at.x - known->at.x, at.y - known->at.y) < 1;
        if (!stayed && count++ < MOST_POSITIONS)
            line(&s->checks, "t:near(weft.find(%s).position, { %.0f, %.0f }, 1)", quoted(s, name),
                 round(at.x) + 0, round(at.y) + 0);
    }
    WF_FREE(&named);
}

static void write_ending(scribe *s) {
    catch_up(s);
    wf_text *body = &s->out.body;
    if (body->length < 2 || body->bytes[body->length - 2] != '\n') wf_text_add(body, "\n");
    line(&s->checks, "t:equal(t:tick(), %" PRId64 ")", s->sim->ticks);
    if (s->sim->screens.count) {
        check_variables(s, &s->sim->game_variables);
        check_variables(s, &wf_scenario_screen(s->sim)->variables);
        check_positions(s);
    }
    wf_text_add(&s->out.outcome, wf_text_string(&s->checks));
    catch_up(s);
}

static void follow(scribe *s, const wf_recording *recording) {
    wf_recorder recorder = {.engine = s->engine, .source = recording, .hurry_until = INT64_MAX};
    wf_recorder_start(&recorder);
    follow_screens(s);
    for (bool goes_on = true; goes_on && s->sim->ticks < recording->ticks;) {
        wf_recorder_begin_tick(&recorder);
        for (int i = recorder.first; i < recorder.next;)
            i += write_entry(s, &recording->entries.items[i],
                             recording->entries.items + recorder.next);
        goes_on = wf_engine_tick(s->engine);
        wf_recorder_end_tick(&recorder);
        follow_screens(s);
    }
    write_ending(s);
    wf_recorder_free(&recorder);
}

wf_transcript wf_transcribe(const char *root, const wf_recording *recording) {
    scribe s = {0};
    s.starts.arena = &s.arena;
    s.engine = wf_engine_new(&(wf_engine_desc){
        .root = root, .report = &s.out.report, .seed = recording->seed, .trace = WF_TRACED});
    s.sim = wf_engine_simulation(s.engine);
    wf_engine_listen(s.engine, (wf_record_listener){note_log, &s});
    s.out.loaded = wf_engine_load(s.engine, recording->level) && !s.out.report.errors;
    if (s.out.loaded) follow(&s, recording);
    wf_engine_listen(s.engine, (wf_record_listener){0});
    wf_engine_free(s.engine);
    wf_text_free(&s.checks);
    wf_names_free(&s.logged);
    wf_arena_free(&s.arena);
    return s.out;
}

void wf_transcript_free(wf_transcript *transcript) {
    wf_text_free(&transcript->body);
    wf_text_free(&transcript->outcome);
    wf_report_free(&transcript->report);
}
