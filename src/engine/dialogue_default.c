// The dialogue box of a game that has none of its own. Its measures are in ems, so that it suits a
// window of any size.
#include <math.h>

#include "engine/dialogue.h"

// "part" is a panel that only lays out. "prop" keeps a short line's box three lines tall.
// @ keeps a name apart from the game's names and options, which scenarios look for here too.
// $2 is two ems, $W the box's width, and $H the height past which the options scroll.
static const char LEVEL[] =
    "{'format': 1, 'templates': {"
    "  'part': {'components': {'panel': {'background': '#00000000', 'padding': 0}}},"
    "  'option': {'tags': ['option'], 'components': {'button': {'align': 'start', 'wrap': true}}}},"
    " 'entities': ["
    "  {'name': '@box', 'template': 'part', 'components': {"
    "    'panel': {'anchor': 'bottom', 'layout': 'column', 'size': $1, 'width': $W,"
    "              'padding': $0.7, 'spacing': $0.3},"
    "    'dialogue': {'text': '@text', 'speaker': '@speaker', 'portrait': '@portrait',"
    "                 'more': '@more', 'options': '@options', 'option': 'option'}}},"
    "  {'name': '@frame', 'parent': '@box', 'components': {"
    "    'panel': {'layout': 'row', 'align': 'top', 'padding': $0.8, 'spacing': $0.8}}},"
    "  {'name': '@portrait', 'parent': '@frame', 'components': {"
    "    'image': {'width': $4.4, 'height': $4.4}}},"
    "  {'name': '@words', 'parent': '@frame', 'template': 'part', 'components': {"
    "    'panel': {'layout': 'column', 'align': 'top', 'grow': true, 'spacing': $0.25}}},"
    "  {'name': '@prop', 'parent': '@frame', 'template': 'part', 'components': {"
    "    'panel': {'width': 1, 'height': $4.4}}},"
    "  {'name': '@more', 'parent': '@frame', 'components': {"
    "    'label': {'text': '↓', 'anchor': 'bottom_right', 'color': '#ffc457'}}},"
    "  {'name': '@speaker', 'parent': '@words', 'components': {"
    "    'label': {'align': 'start', 'color': '#ffc457'}}},"
    "  {'name': '@text', 'parent': '@words', 'components': {'label': {'align': 'start'}}},"
    "  {'name': '@options', 'parent': '@words', 'template': 'part', 'components': {"
    "    'panel': {'layout': 'column', 'spacing': $0.25,"
    "              'height': {'expr': 'count(\\'option\\') * $2.2 > $H ? $H : 0'}}}}]}";

const char *wf_default_dialogue_box(const wf_game *game, wf_arena *arena) {
    enum { SMALLEST_EM = 9, WIDEST_IN_EMS = 38 };
    double em =
        fmax(SMALLEST_EM, round(fmin(game->window_width / 32.0, game->window_height / 24.5)));
    wf_text text = {0};
    for (char *at = (char *)LEVEL; *at;) {
        char c = *at++;
        if (c == '@') {
            wf_text_format(&text, "weft_dialogue_");
        } else if (c != '$') {
            wf_text_add_bytes(&text, c == '\'' ? "\"" : &c, 1);
        } else if (*at == 'W' || *at == 'H') {
            wf_text_format(&text, "%.0f",
                           *at++ == 'W' ? fmin(game->window_width, WIDEST_IN_EMS * em)
                                        : fmax(game->window_height - 9 * em, 4 * em));
        } else {
            wf_text_format(&text, "%.0f", strtod(at, &at) * em);
        }
    }
    return wf_text_finish(&text, arena);
}
