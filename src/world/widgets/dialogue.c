#include "world/widgets/dialogue.h"

#include "world/core/transfer.h"

#define FIELD(member, value_type) WF_MEMBER(wf_dialogue, member, value_type)

static const wf_field fields[] = {
    {FIELD(text, WF_ENTITY), .doc = "The label that the line is typed into."},
    {FIELD(speaker, WF_ENTITY), .doc = "The label for the speaker. It is hidden if there is none."},
    {FIELD(portrait, WF_ENTITY), .doc = "The image for the portrait. It is hidden likewise."},
    {FIELD(options, WF_ENTITY), .doc = "The panel that holds a button for each option."},
    {FIELD(option, WF_STRING), .names = WF_NAME_TEMPLATE, .doc = "The template of those buttons."},
    {FIELD(more, WF_ENTITY), .doc = "A widget that shows while a line waits to be confirmed."},
    {FIELD(speed, WF_FLOAT), WF_DEFAULT(50), .maximum = 1e6,
     .doc = "Characters a second. 0: the whole line at once."},
    {FIELD(sound, WF_STRING), .names = WF_NAME_SOUND, .doc = "It repeats while a line is typed."},
    {FIELD(skip, WF_STRING), .names = WF_NAME_ACTION, WF_DEFAULT_TEXT("pause"),
     .doc = "The action that passes over the lines up to the next choice. Empty: none does."},
};

static void hash_state(const void *data, wf_hash *hash) {
    const wf_dialogue *self = data;
    WF_HASH_INTEGERS(hash, self->choosing, self->skipping);
}

static void transfer(wf_transfer *t, void *data) {
    wf_dialogue *self = data;
    wf_transfer_boolean(t, "choosing", &self->choosing);
    wf_transfer_boolean(t, "skipping", &self->skipping);
}

const wf_component wf_dialogue_component = {
    .schema = {.name = "dialogue",
               .doc = "Says which widgets of a game's own dialogue box show what.",
               .fields = WF_FIELD_LIST(fields),
               .yields = true},
    .size = sizeof(wf_dialogue),
    .hash = hash_state,
    .transfer = transfer,
};
