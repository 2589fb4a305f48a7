#include "engine/messages.h"

#include <string.h>

#include "engine/typos.h"
#include "model/po.h"

enum { MOST_PLACES = 8 }; // Of one message.

typedef struct message {
    const char *plural;
    wf_strings places;
} message;

typedef struct collector {
    wf_map messages;
    const wf_name_use *use;
    const char *plural;
} collector;

static void take_plural(void *user, const wf_holder *holder, const wf_written_text *text) {
    (void)holder;
    collector *c = user;
    if (!c->plural && text->part == WF_WHOLE_TEXT) c->plural = text->text;
}

// A table's cell has no place of its own here, so it gets that of its use.
static void take_message(void *user, const wf_holder *holder, const wf_written_text *text) {
    (void)holder;
    collector *c = user;
    wf_arena *arena = c->messages.arena;
    if (text->part != WF_WHOLE_TEXT || !*text->text) return;
    message *found = wf_map_get(&c->messages, text->text);
    if (!found) wf_map_set(&c->messages, text->text, found = WF_NEW(arena, message, 1));
    if (!found->plural) found->plural = c->plural;
    wf_position at = text->place.position.file ? text->place.position : c->use->position;
    if (!at.file || strpbrk(at.file, "\r\n") || found->places.count == MOST_PLACES) return;
    const char *place = wf_arena_format(arena, "%s:%d", at.file, at.line);
    if (wf_strings_find(&found->places, place) < 0) WF_PUSH_IN(arena, &found->places, place);
}

void wf_write_messages(wf_game_names *game, wf_text *template) {
    collector c = {.messages.arena = &game->flow.strings.arena};
    int singulars = ++game->walks;
    WF_EACH (use, &game->flow.uses) {
        if (use->kind != WF_NAME_MESSAGE) continue;
        c.use = use;
        c.plural = NULL;
        if (use->plural)
            wf_flow_visit(use->plural, &(wf_flow_walk){++game->walks, true, take_plural, &c});
        wf_flow_visit(use->holder, &(wf_flow_walk){use->plural ? ++game->walks : singulars, true,
                                                   take_message, &c});
    }
    wf_po_write_string(template, "msgid", "");
    wf_po_write_string(template, "msgstr",
                       "MIME-Version: 1.0\n"
                       "Content-Type: text/plain; charset=UTF-8\n"
                       "Content-Transfer-Encoding: 8bit\n"
                       "X-Generator: Weft\n");
    WF_EACH (entry, &c.messages.entries) {
        const message *each = entry->value;
        wf_text_add(template, "\n");
        WF_EACH (place, &each->places) wf_text_format(template, "#: %s\n", *place);
        wf_po_write_string(template, "msgid", entry->key);
        if (each->plural) wf_po_write_string(template, "msgid_plural", each->plural);
        wf_text_add(template, each->plural ? "msgstr[0] \"\"\nmsgstr[1] \"\"\n" : "msgstr \"\"\n");
    }
}
