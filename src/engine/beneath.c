// A name that a screen lacks is looked for in the level that opened it, and then in the one that
// opened that. In play those are on the stack. For `check`, and for a screen that is played alone,
// the survey gives every way in which it can be opened, and they must all agree.
#include "engine/beneath.h"

static const wf_map no_variables = {0};

static const wf_map *copy_variables(const wf_map *variables, wf_arena *arena) {
    wf_map *copy = WF_NEW(arena, wf_map, 1);
    copy->arena = arena;
    WF_EACH (entry, &variables->entries) {
        const wf_variable *variable = entry->value;
        if (variable->scope != WF_SCOPE_CONTROLLER) continue;
        wf_variable *kept = WF_NEW(arena, wf_variable, 1);
        *kept = (wf_variable){wf_arena_copy(arena, variable->name), .scope = variable->scope,
                              .type = wf_type_copy(arena, variable->type)};
        wf_map_set(copy, kept->name, kept);
    }
    return copy;
}

static wf_map copy_names(const wf_builder *builder, const wf_map *names, wf_arena *arena) {
    wf_map copy = {.arena = arena};
    WF_EACH (entry, &names->entries) {
        const char *name = wf_intern(&builder->sim->names, entry->key);
        wf_map_set(&copy, name, name);
    }
    return copy;
}

wf_level_outline wf_outline_of(const wf_builder *builder, wf_arena *arena) {
    wf_level_outline outline = {builder->desc.path, .entities.arena = arena,
                                .links = copy_names(builder, &builder->link_names, arena),
                                .states = copy_names(builder, &builder->state_names, arena),
                                .controller_variables =
                                    copy_variables(&builder->all_variables, arena)};
    bool borrows = arena == &builder->stage->arena;
    WF_EACH (entity, &builder->stage->level->entities) {
        if (!(*entity)->name) continue;
        const wf_linked_blueprint *linked = (*entity)->scripting;
        const wf_map *variables =
            linked->shared_scripts ? &linked->shared_scripts->variables : &no_variables;
        wf_map_set(&outline.entities, wf_intern(&builder->sim->names, (*entity)->name),
                   borrows ? variables : copy_variables(variables, arena));
    }
    return outline;
}

static const void *look_in(const wf_map *map, const wf_question *question) {
    if (question->spelling)
        WF_EACH (entry, &map->entries) wf_spelling_offer(question->spelling, entry->key);
    return wf_map_get(map, question->name);
}

// Whether the search ends at this level. It does at a member's owner, even if that lacks it.
static bool answers(const wf_level_outline *outline, const wf_question *question,
                    wf_name_beneath *answer) {
    if (question->seeks == WF_SEEKS_STATE || question->seeks == WF_SEEKS_TAG) {
        const wf_map *names = question->seeks == WF_SEEKS_TAG ? &outline->tags : &outline->states;
        answer->type = wf_type_of(look_in(names, question) ? WF_STRING : WF_NONE);
        return answer->type.kind != WF_NONE;
    }
    const wf_map *variables = question->seeks == WF_SEEKS_ENTITY   ? &no_variables
                              : question->seeks != WF_SEEKS_MEMBER ? &outline->variables
                              : question->owner ? wf_map_get(&outline->entities, question->owner)
                                                : outline->controller_variables;
    if (!variables) return false;
    const wf_variable *variable = look_in(variables, question);
    *answer = (wf_name_beneath){0};
    if (variable && variable->scope != WF_SCOPE_OBJECT)
        *answer = (wf_name_beneath){variable->type, .is_variable = true};
    else if (look_in(question->seeks == WF_SEEKS_MEMBER ? &outline->links : &outline->entities,
                     question))
        answer->type = wf_type_of(WF_ENTITY);
    return answer->type.kind != WF_NONE || question->owner;
}

typedef struct search {
    const wf_question *question;
    wf_name_beneath found, other; // The second differs from the first.
    const char *found_in, *other_in;
    const char *lacking; // A level that opens the screen, and has no such name.
    bool opens_alone;    // The screen may also be the bottom level.
} search;

static bool note_answer(search *s, const wf_surveyed_level *level) {
    wf_name_beneath answer = {0};
    if (!answers(&level->outline, s->question, &answer)) return false;
    if (answer.type.kind == WF_NONE) {
        s->lacking = level->outline.path;
    } else if (!s->found_in) {
        s->found = answer;
        s->found_in = level->outline.path;
    } else if (answer.is_variable != s->found.is_variable ||
               !wf_type_equal(answer.type, s->found.type)) {
        s->other = answer;
        s->other_in = level->outline.path;
    }
    return true;
}

static bool has_no_opener(const wf_surveyed_level *level) {
    return !level->pushers.count && !level->replacers.count;
}

// Asks all that can be beneath `level`. `asked` is the lowest level so far that lacks the name, or
// NULL for the screen itself. What replaces a level has what was beneath that.
static void search_beneath(search *s, wf_surveyed_level *level, const char *asked) {
    if (level->visited) return;
    level->visited = true;
    if (asked && (level->is_entered || has_no_opener(level))) s->lacking = asked;
    s->opens_alone |= !asked && level->is_entered;
    WF_EACH (replaced, &level->replacers) search_beneath(s, *replaced, asked);
    WF_EACH (pusher, &level->pushers)
        if (!note_answer(s, *pusher)) search_beneath(s, *pusher, (*pusher)->outline.path);
}

static const char *phrase_of(wf_name_beneath answer, wf_arena *arena) {
    return wf_arena_format(arena, "%s%s", wf_type_phrase(answer.type).text,
                           answer.is_variable ? " variable" : "");
}

static const char *disagreement(const search *s, wf_arena *arena) {
    const wf_question *question = s->question;
    const char *name = question->owner
                           ? wf_arena_format(arena, "%s.%s", question->owner, question->name)
                           : question->name;
    if (s->other_in)
        return wf_arena_format(arena,
                               "\"%s\" is %s in %s, but %s in %s; make them alike, since either "
                               "can be beneath this screen",
                               name, phrase_of(s->found, arena), s->found_in,
                               phrase_of(s->other, arena), s->other_in);
    // Any one entity may lack a variable that others have.
    if (question->seeks == WF_SEEKS_ENTITY ||
        (question->seeks == WF_SEEKS_MEMBER && !question->owner))
        return NULL;
    if (s->lacking)
        return wf_arena_format(arena,
                               "\"%s\" is in %s, but %s can be beneath this screen too, and has "
                               "no \"%s\"; add it there",
                               name, s->found_in, s->lacking, name);
    if (!s->opens_alone) return NULL;
    return wf_arena_format(arena,
                           "\"%s\" is in %s, but the game also opens this level with none beneath "
                           "it; open it only with push_screen, or use a variable of game.json",
                           name, s->found_in);
}

static wf_name_beneath ask_survey(const wf_builder *builder, const wf_question *question) {
    wf_surveyed_level *level = wf_survey_level(builder, builder->desc.path);
    if (!level ||
        (question->seeks == WF_SEEKS_TAG && wf_map_get(&level->outline.tags, question->name)))
        return (wf_name_beneath){0};
    const wf_level_survey *survey = builder->desc.survey;
    search s = {.question = question};
    WF_EACH (each, &survey->levels) (*each)->visited = false;
    search_beneath(&s, level, NULL);
    // Nothing says which levels open it, so any one that has the name will do.
    if (survey->opens_unknown && has_no_opener(level) && !level->is_entered)
        WF_EACH (each, &survey->levels)
            if (*each != level && !s.found_in && note_answer(&s, *each)) s.lacking = NULL;
    if (s.found_in) s.found.fault = disagreement(&s, builder->scratch);
    return s.found;
}

wf_name_beneath wf_find_beneath(void *user, const wf_question *question) {
    const wf_builder *builder = user;
    const wf_stage_desc *desc = &builder->desc;
    bool used = builder->linked->used;
    wf_name_beneath answer = {0};
    if (question->seeks >= WF_SEEKS_HIDDEN)
        return used && desc->thorough && desc->path ? ask_survey(builder, question) : answer;
    const wf_stage *stage = desc->beneath;
    while (stage && !answers(&stage->outline, question, &answer)) stage = stage->beneath;
    // A level that is played does not read the others for a template that it may never spawn.
    if (!desc->beneath && desc->path && (used || desc->thorough))
        answer = ask_survey(builder, question);
    // A template that the level may never spawn does not change what its scripts see.
    builder->sim->screen->reads_beneath |= used && answer.type.kind != WF_NONE;
    return answer;
}

bool wf_has_state_beneath(wf_builder *builder, wf_spelling *spelling) {
    wf_question question = {spelling->wanted, .seeks = WF_SEEKS_STATE, .spelling = spelling};
    return wf_find_beneath(builder, &question).type.kind != WF_NONE;
}
