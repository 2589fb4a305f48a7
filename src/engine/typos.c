// Judging each text that reaches a use as a name. Only a declared type makes a wrong one certain,
// and so an error. Where the flow itself is in doubt, a text is reported only if it is also a slip
// away from a right one.
#include "engine/typos.h"

#include <string.h>

#include "base/near_names.h"
#include "base/packages.h"
#include "engine/travellers.h"
#include "model/clip.h"

enum { MOST_HINTS = 100 };

static const char *const engine_events[] = {
    "spawn",   "destroy", "tick",   "death",    "damaged",    "enter", "exit",    "contact",
    "crushed", "line",    "skip",   "activate", "deactivate", "press", "release", "change",
    "hover",   "unhover", "resume", "click",    "drag",       "drop"};

// The texts that reach some uses.
typedef struct name_set {
    wf_map parts[3]; // By wf_text_part, of the first wf_written_text.
    wf_near_names near;
    bool is_open; // There may be others.
} name_set;

typedef struct judge {
    wf_game_names *game;
    wf_arena *arena;
    const wf_simulation *sim;
    wf_documents documents; // Nobody hears of their faults.
    wf_report *report;
    name_set sent, heard, tags, actions, templates, in_lua, event_values, clips;
    wf_map reported, levels;
    const wf_name_use *use;
    bool by_possible; // The walk follows copies that may never happen.
    int hints;
} judge;

static name_set new_set(wf_arena *arena) {
    wf_map empty = {.arena = arena};
    return (name_set){{empty, empty, empty}, .near.arena = arena};
}

static void add_text(void *user, const wf_holder *holder, const wf_written_text *text) {
    (void)holder;
    name_set *set = user;
    if (!*text->text || wf_map_get(&set->parts[text->part], text->text)) return;
    wf_map_set(&set->parts[text->part], text->text, text);
    if (!text->part) wf_near_names_add(&set->near, text->text);
}

static void add_name(name_set *set, const char *name) {
    wf_written_text *text = WF_NEW(set->near.arena, wf_written_text, 1);
    text->text = name;
    add_text(set, NULL, text);
}

// The names between the commas of a text, without the spaces around them.
static wf_strings split_names(wf_arena *arena, const char *text) {
    wf_strings names = {0};
    for (size_t length = 0; *(text += strspn(text, ", \t\r\n")); text += length) {
        length = strcspn(text, ",");
        while (strchr(" \t\r\n", text[length - 1])) length--;
        WF_PUSH_IN(arena, &names, wf_arena_slice(arena, text, length));
    }
    return names;
}

static void add_listed(void *user, const wf_holder *holder, const wf_written_text *text) {
    wf_arena *arena = ((name_set *)user)->near.arena;
    wf_strings names = split_names(arena, text->text);
    WF_EACH (name, &names) {
        wf_written_text *one = WF_NEW(arena, wf_written_text, 1);
        *one = (wf_written_text){*name, .place = text->place};
        add_text(user, holder, one);
    }
}

static void gather(judge *j, name_set *set, wf_name_kind kind) {
    wf_flow_walk walk = {++j->game->walks, true, kind == WF_NAME_EVENTS ? add_listed : add_text,
                         set};
    WF_EACH (use, &j->game->flow.uses)
        if (use->kind == kind && !wf_flow_visit(use->holder, &walk)) set->is_open = true;
}

// Lua can read any variable or field whose name it has.
static void gather_lua(judge *j) {
    wf_flow_walk walk = {++j->game->walks, true, add_text, &j->in_lua};
    wf_flow_visit(&j->game->flow.lua, &walk);
    WF_EACH (entry, &j->game->flow.holders.entries)
        if (wf_map_get(&j->game->lua_words, ((wf_holder *)entry->value)->name))
            wf_flow_visit(entry->value, &walk);
}

static bool has(const judge *j, const name_set *set, const char *name) {
    if (wf_map_get(&set->parts[WF_WHOLE_TEXT], name)) return true;
    if (set->is_open && wf_map_get(&j->game->flow.written, name)) return true;
    char start[256] = {0};
    for (size_t i = 0; name[i] && i + 1 < sizeof start; i++) {
        start[i] = name[i];
        if (wf_map_get(&set->parts[WF_TEXT_START], start) ||
            wf_map_get(&set->parts[WF_TEXT_END], name + i))
            return true;
    }
    return false;
}

// It may be further than a slip away. That search is slow, so only the first messages have it.
static const char *nearest(judge *j, const name_set *set, const char *name) {
    wf_spelling spelling = {.wanted = name, .best = wf_near_names_find(&set->near, name)};
    if (!spelling.best && j->hints++ < MOST_HINTS)
        WF_EACH (entry, &set->parts[WF_WHOLE_TEXT].entries)
            wf_spelling_offer(&spelling, entry->key);
    return spelling.best;
}

static void complain(judge *j, const wf_holder *holder, const wf_written_text *text,
                     const char *cause, const char *better) {
    wf_text_place place = text->place;
    const char *key =
        wf_arena_format(j->arena, "%s:%d:%d:%d %s", place.position.file, place.position.line,
                        place.position.column, place.offset, cause);
    if (wf_map_get(&j->reported, key)) return;
    wf_map_set(&j->reported, key, key);
    wf_position used = j->use->position;
    // Only Lua can make a clip that `check` has not seen.
    bool is_typed =
        (holder->names && holder->names == j->use->kind) ||
        (j->use->kind == WF_NAME_CLIP && !holder->name && !j->use->doubtful && !j->clips.is_open);
    const char *route = !holder->name || is_typed || !used.file
                            ? ""
                            : wf_arena_format(j->arena, " (used at %s:%d, by way of \"%s\")",
                                              used.file, used.line, holder->name);
    wf_report_add(j->report, is_typed ? WF_ERROR : WF_WARNING, place.position, place.about,
                  "%s%s%s", cause, route, wf_spelling_hint(&(wf_spelling){.best = better}));
    if (place.formula) wf_report_excerpt(j->report, place.formula, place.offset);
}

// A variable may hold a word such as "none", which a script tests for before it uses the rest.
static bool is_excused(const judge *j, const wf_holder *holder, const wf_written_text *text) {
    return text->exempt || text->part || !*text->text ||
           (holder->name && !holder->names && wf_map_get(&j->game->flow.compared, text->text));
}

static bool is_in_doubt(const judge *j, const wf_holder *holder, const wf_written_text *text) {
    if (holder->names) return false;
    bool is_replaced =
        holder->inputs.count || holder->computed ||
        holder->texts.items[0].text != holder->texts.items[holder->texts.count - 1].text;
    return j->use->doubtful || j->by_possible || (text->is_default && is_replaced);
}

// For events and tags. A package may offer more of them than one game takes up.
static void judge_given(judge *j, const wf_holder *holder, const wf_written_text *text,
                        const char *name, const name_set *given) {
    if (has(j, given, name) || has(j, &j->in_lua, name)) return;
    const char *near = wf_near_names_find(&given->near, name);
    if (!near) near = wf_near_names_find(&j->in_lua.near, name);
    // Lua may take a table's keys for names, but a handler's own key sends nothing.
    bool is_handler = wf_equal(strrchr(text->place.position.file, '.'), ".lua");
    if (!near && (given->is_open || is_in_doubt(j, holder, text) ||
                  wf_package_length(text->place.position.file) ||
                  (!is_handler && wf_map_get(&j->game->lua_words, name))))
        return;
    complain(j, holder, text,
             wf_arena_format(j->arena,
                             given == &j->tags ? "nothing has the tag \"%s\""
                                               : "nothing sends the event \"%s\"",
                             name),
             near ? near : nearest(j, given, name));
}

// An event that nobody hears does no harm, unless it was meant as another.
static void judge_sent(judge *j, const wf_holder *holder, const wf_written_text *text) {
    if (has(j, &j->heard, text->text) || has(j, &j->in_lua, text->text) ||
        wf_map_get(&j->game->lua_words, text->text))
        return;
    for (int i = 0; i < WF_COUNT(engine_events); i++)
        if (wf_equal(engine_events[i], text->text)) return;
    const char *near = wf_near_names_find(&j->heard.near, text->text);
    if (!near) return;
    const char *cause =
        wf_arena_format(j->arena, "nothing listens for the event \"%s\"", text->text);
    // If nothing sends the other either, there is no telling which of the two is misspelt.
    const wf_written_text *other = wf_map_get(&j->heard.parts[WF_WHOLE_TEXT], near);
    bool is_right = has(j, &j->sent, near);
    if (!is_right)
        cause =
            wf_arena_format(j->arena, "%s, but %s:%d listens for \"%s\"; spell them alike", cause,
                            other->place.position.file, other->place.position.line, near);
    complain(j, holder, text, cause, is_right ? near : NULL);
}

static void judge_among(judge *j, const wf_holder *holder, const wf_written_text *text,
                        const name_set *known, const char *noun) {
    if (has(j, known, text->text) ||
        (is_in_doubt(j, holder, text) && !wf_near_names_find(&known->near, text->text)))
        return;
    complain(j, holder, text, wf_arena_format(j->arena, "unknown %s \"%s\"", noun, text->text),
             nearest(j, known, text->text));
}

// An animator takes "Walk Down" for "walk_down".
static void judge_clip(judge *j, const wf_holder *holder, const wf_written_text *text) {
    if (wf_map_get(&j->game->flow.written, text->text) ||
        (j->clips.is_open && wf_map_get(&j->game->lua_words, text->text)))
        return;
    if (!has(j, &j->clips, text->text))
        WF_EACH (entry, &j->game->clips.entries)
            if (wf_clip_is_like(entry->key, text->text, "")) return;
    judge_among(j, holder, text, &j->clips, "animation");
}

static void add_sheet(void *user, const wf_holder *holder, const wf_written_text *text) {
    (void)holder;
    judge *j = user;
    const char *path = wf_file_meant(j->arena, &j->documents, j->use, text);
    if (path) wf_game_names_add_sheet(j->game, j->sim->world, path);
}

static void gather_clips(judge *j) {
    wf_game_names *game = j->game;
    wf_flow_walk walk = {++game->walks, true, add_sheet, j};
    j->clips.is_open =
        wf_map_get(&game->lua_words, "animations") || wf_map_get(&game->lua_words, "sheet");
    WF_EACH (use, &game->flow.uses) {
        j->use = use;
        if (use->kind == WF_NAME_SHEET && !wf_flow_visit(use->holder, &walk))
            j->clips.is_open = true;
    }
    WF_EACH (entry, &game->clips.entries) add_name(&j->clips, entry->key);
}

static void judge_file(judge *j, const wf_holder *holder, const wf_written_text *text) {
    const wf_documents *documents = &j->documents;
    wf_name_kind kind = j->use->kind;
    bool is_typed = holder->names == kind;
    const char *path = is_typed ? NULL : wf_file_meant(j->arena, documents, j->use, text);
    if (!path) path = wf_written_path(j->arena, text->place.position.file, text->text);
    wf_error error;
    if (wf_documents_have(documents, path, &error) &&
        (!wf_names_asset(kind) || !documents->inspect ||
         documents->inspect(documents->user, kind, path, &error)))
        return;
    if (!is_in_doubt(j, holder, text) || strchr(text->text, '/') ||
        strstr(error.text, "did you mean"))
        complain(j, holder, text, error.text, NULL);
}

static void judge_text(void *user, const wf_holder *holder, const wf_written_text *text) {
    judge *j = user;
    wf_name_kind kind = j->use->kind;
    if (is_excused(j, holder, text)) return;
    if (wf_names_path(kind)) judge_file(j, holder, text);
    if (kind == WF_NAME_EVENT) judge_given(j, holder, text, text->text, &j->sent);
    if (kind == WF_NAME_TAG) judge_given(j, holder, text, text->text, &j->tags);
    if (kind == WF_NAME_SENT_EVENT) judge_sent(j, holder, text);
    if (kind == WF_NAME_CLIP) judge_clip(j, holder, text);
    if (kind == WF_NAME_TEMPLATE) judge_among(j, holder, text, &j->templates, "template");
    // A script may send `press` itself, with any value.
    bool may_be_sent = j->use->of_event &&
                       (has(j, &j->event_values, text->text) || has(j, &j->in_lua, text->text));
    if (kind == WF_NAME_ACTION && !may_be_sent) judge_among(j, holder, text, &j->actions, "action");
    wf_strings names = kind == WF_NAME_EVENTS ? split_names(j->arena, text->text) : (wf_strings){0};
    WF_EACH (name, &names) judge_given(j, holder, text, *name, &j->sent);
}

// Each text is judged once for a kind, by the surest use that it reaches.
static void judge_uses(judge *j, wf_name_kind kind) {
    for (int pass = 0; pass < 3; pass++) {
        j->by_possible = pass == 2;
        wf_flow_walk walk = {++j->game->walks, j->by_possible, judge_text, j};
        WF_EACH (use, &j->game->flow.uses) {
            j->use = use;
            if (use->kind == kind && (pass || !use->doubtful)) wf_flow_visit(use->holder, &walk);
        }
    }
}

// The levels that one holder may name.
typedef struct destinations {
    judge *judge;
    wf_map all;      // Of wf_level, by path.
    wf_map by_owner; // The path that each entity's or node's own values give.
    bool changes;    // A script stores in it.
    bool is_open;
} destinations;

// What is known of a text that is used as an arrival.
typedef struct arrival {
    const wf_holder *holder;
    const wf_written_text *text;
    const wf_name_use *use;
    const destinations *among;
    const char *level; // The one that goes with it, if that is known.
    bool found, in_doubt;
} arrival;

typedef struct arrival_search {
    judge *judge;
    const destinations *among;
    wf_map arrivals, destinations, seen;
} arrival_search;

static const char *owner_key(wf_arena *arena, const wf_written_text *text) {
    return wf_arena_format(arena, "%d", text->owner);
}

static void add_destination(void *user, const wf_holder *holder, const wf_written_text *text) {
    destinations *to = user;
    judge *j = to->judge;
    const char *path = wf_file_meant(j->arena, &j->documents, j->use, text);
    if (path && !wf_map_get(&j->levels, path))
        wf_map_set(&j->levels, path, wf_level_read(j->sim->world, &j->documents, path));
    const wf_level *level = path ? wf_map_get(&j->levels, path) : NULL;
    if (level) wf_map_set(&to->all, path, level);
    if (text->owner) wf_map_set(&to->by_owner, owner_key(j->arena, text), level ? path : "");
    to->changes |= holder->name && !text->owner && !text->is_default;
    to->is_open |= text->part != WF_WHOLE_TEXT;
}

static bool has_entity(const arrival *each, wf_spelling *spelling) {
    const wf_map *levels = &each->among->all;
    if (each->level)
        return !*each->level ||
               wf_level_knows(wf_map_get(levels, each->level), NULL, each->text->text, spelling);
    WF_EACH (entry, &levels->entries)
        if (wf_level_knows(entry->value, NULL, each->text->text, spelling)) return true;
    return !levels->entries.count;
}

// One variable may serve several doors, so a text is right if any of its uses finds it.
static void find_arrival(void *user, const wf_holder *holder, const wf_written_text *text) {
    arrival_search *search = user;
    judge *j = search->judge;
    if (is_excused(j, holder, text)) return;
    const char *key = wf_arena_format(j->arena, "%p", (const void *)text);
    arrival *each = wf_map_get(&search->arrivals, key);
    if (each && each->found) return;
    if (!each) wf_map_set(&search->arrivals, key, each = WF_NEW(j->arena, arrival, 1));
    const destinations *among = search->among;
    *each =
        (arrival){holder,
                  text,
                  j->use,
                  among,
                  among->changes ? NULL : wf_map_get(&among->by_owner, owner_key(j->arena, text)),
                  .in_doubt = is_in_doubt(j, holder, text)};
    each->found = (among->is_open && (among->changes || !each->level)) || has_entity(each, NULL);
}

static void search_arrivals(arrival_search *search, const wf_name_use *use) {
    judge *j = search->judge;
    const char *key = wf_arena_format(j->arena, "%p", (void *)use->level);
    const char *pair = wf_arena_format(j->arena, "%s %p", key, (void *)use->holder);
    if (wf_map_get(&search->seen, pair)) return;
    wf_map_set(&search->seen, pair, use);
    j->use = use;
    destinations *among = wf_map_get(&search->destinations, key);
    if (!among) {
        among = WF_NEW(j->arena, destinations, 1);
        *among = (destinations){j, {.arena = j->arena}, .by_owner.arena = j->arena};
        wf_map_set(&search->destinations, key, among);
        if (!wf_flow_visit(use->level,
                           &(wf_flow_walk){++j->game->walks, true, add_destination, among}))
            among->is_open = among->changes = true;
    }
    search->among = among;
    // The second walk finds all that the first does, and is surer of it.
    for (int pass = 0; pass < 2; pass++) {
        j->by_possible = !pass;
        wf_flow_visit(use->holder, &(wf_flow_walk){++j->game->walks, !pass, find_arrival, search});
    }
}

static void judge_arrivals(judge *j) {
    wf_map empty = {.arena = j->arena};
    arrival_search search = {j, NULL, empty, empty, empty};
    WF_EACH (use, &j->game->flow.uses)
        if (use->kind == WF_NAME_ARRIVAL) search_arrivals(&search, use);
    WF_EACH (entry, &search.arrivals.entries) {
        const arrival *each = entry->value;
        if (each->found || wf_game_has_traveller(j->sim->world, &j->documents, each->text->text))
            continue;
        const char *name = each->text->text, *level = each->level;
        wf_spelling spelling = {.wanted = name};
        if (j->hints++ < MOST_HINTS) has_entity(each, &spelling);
        if (each->in_doubt && !spelling.best) continue;
        if (!level && each->among->all.entries.count == 1)
            level = each->among->all.entries.items[0].key;
        j->use = each->use;
        complain(j, each->holder, each->text,
                 level ? wf_arena_format(j->arena, "level \"%s\" has no entity \"%s\"", level, name)
                       : wf_arena_format(j->arena,
                                         "no level that this leads to has an entity \"%s\"", name),
                 spelling.best);
    }
    WF_EACH (entry, &j->levels.entries)
        if (entry->value) wf_level_free(entry->value);
}

static void gather_all(judge *j) {
    name_set *sets[] = {&j->sent,      &j->heard,  &j->tags,         &j->actions,
                        &j->templates, &j->in_lua, &j->event_values, &j->clips};
    for (int i = 0; i < WF_COUNT(sets); i++) *sets[i] = new_set(j->arena);
    for (int i = 0; i < WF_COUNT(engine_events); i++) add_name(&j->sent, engine_events[i]);
    WF_EACH (entry, &j->game->templates.entries) add_name(&j->templates, entry->key);
    WF_EACH (action, &j->sim->game.actions) add_name(&j->actions, action->name);
    gather(j, &j->sent, WF_NAME_SENT_EVENT);
    gather(j, &j->heard, WF_NAME_EVENT);
    gather(j, &j->heard, WF_NAME_EVENTS);
    gather(j, &j->tags, WF_NAME_GIVEN_TAG);
    gather_lua(j);
    gather_clips(j);
    wf_flow_visit(&j->game->flow.event_values,
                  &(wf_flow_walk){++j->game->walks, true, add_text, &j->event_values});
}

void wf_report_typos(wf_game_names *game, const wf_simulation *sim, const wf_documents *documents,
                     wf_report *report) {
    wf_arena arena = {0};
    wf_report unheard = {0};
    judge j = {
        game, &arena, sim, *documents, report, .reported.arena = &arena, .levels.arena = &arena};
    j.documents.report = &unheard;
    j.documents.open = (wf_map){0};
    gather_all(&j);
    for (wf_name_kind kind = WF_NAME_ACTION; kind < WF_NAME_KIND_COUNT; kind++)
        if (kind != WF_NAME_ARRIVAL) judge_uses(&j, kind);
    judge_arrivals(&j);
    wf_documents_close(&j.documents);
    wf_report_free(&unheard);
    wf_arena_free(&arena);
}
