// Circular lists whose links live inside their members, so joining and leaving never allocate.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Both a list's head, which wf_list_init prepares, and a member's link, which starts as {0}.
typedef struct wf_link {
    struct wf_link *next, *previous;
} wf_link;

#define WF_OWNER(link, type, member) ((type *)(void *)((char *)(link)-offsetof(type, member)))

// The body may remove `link`, but no other member.
#define WF_EACH_LINK(link, list)                                                                   \
    for (wf_link *link = (list)->next, *link##_next = link->next; link != (list);                  \
         link = link##_next, link##_next = link->next)

static inline void wf_list_init(wf_link *list) { list->next = list->previous = list; }

static inline bool wf_list_empty(const wf_link *list) { return list->next == list; }

static inline void wf_list_append(wf_link *list, wf_link *link) {
    *link = (wf_link){list, list->previous};
    list->previous->next = link;
    list->previous = link;
}

static inline void wf_list_prepend(wf_link *list, wf_link *link) {
    wf_list_append(list->next, link);
}

// Ignores a link that is in no list.
static inline void wf_list_remove(wf_link *link) {
    if (!link->next) return;
    link->previous->next = link->next;
    link->next->previous = link->previous;
    *link = (wf_link){0};
}

// Moves all of `from` to the end of `list`.
static inline void wf_list_splice(wf_link *list, wf_link *from) {
    if (wf_list_empty(from)) return;
    from->next->previous = list->previous;
    list->previous->next = from->next;
    from->previous->next = list;
    list->previous = from->previous;
    wf_list_init(from);
}
