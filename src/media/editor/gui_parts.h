// The parts of the GUI that need no C++.
#pragma once

#include "media/editor/gui.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { WF_GUI_KEYS = 512 };

typedef struct wf_gui_queue {
    WF_ARRAY(struct wf_gui_event) events;
    int taken;
    wf_names names; // Of keys, whose index is their place here.
    wf_text clipboard;
    // What the current frame sees.
    wf_xy pointer, wheel;
    bool buttons[WF_GUI_BUTTONS], keys[WF_GUI_KEYS];
    wf_text typed;
} wf_gui_queue;

// gui_input.c
wf_gui_queue *wf_gui_queue_of(const wf_gui *gui);
void wf_gui_queue_advance(wf_gui_queue *queue);
void wf_gui_queue_free(wf_gui_queue *queue);
int wf_gui_key_index(wf_gui_queue *queue, const char *name);
const char *wf_gui_queue_clipboard(void *queue);
void wf_gui_queue_set_clipboard(void *queue, const char *text);

// gui_output.c
typedef struct wf_gui_vertex {
    float x, y, u, v;
    wf_rgba color;
} wf_gui_vertex;

typedef struct wf_gui_inset {
    wf_canvas canvas;
    wf_box area;
} wf_gui_inset;

const void *wf_gui_font(bool mono, size_t *size);
void wf_gui_add_mesh(wf_canvas *canvas, wf_image *atlas, const wf_gui_vertex *vertices,
                     const uint16_t *indices, int count);
void wf_gui_add_inset(wf_canvas *canvas, const wf_gui_inset *inset);

#ifdef __cplusplus
}
#endif
