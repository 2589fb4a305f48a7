#include "tools/update/lone_game.h"

const wf_game *wf_lone_game_read(wf_lone_game *lone, const char *root, const char *text) {
    *lone =
        (wf_lone_game){.documents = {root, &lone->names, &lone->unheard, .unsaved = &lone->texts}};
    if (text) wf_map_set(&lone->texts, "game.json", text);
    wf_game_read(&lone->game, &lone->documents);
    return &lone->game;
}

void wf_lone_game_free(wf_lone_game *lone) {
    wf_game_free(&lone->game);
    wf_documents_close(&lone->documents);
    wf_report_free(&lone->unheard);
    wf_map_free(&lone->texts);
    wf_names_free(&lone->names);
}
