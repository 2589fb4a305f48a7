#include "model/controls.h"

#include <ctype.h>
#include <string.h>

// clang-format off
static const wf_binding bindings[] = {
    // Keys, by their USB usage codes.
    {"key:a", {4}}, {"key:b", {5}}, {"key:c", {6}}, {"key:d", {7}}, {"key:e", {8}}, {"key:f", {9}},
    {"key:g", {10}}, {"key:h", {11}}, {"key:i", {12}}, {"key:j", {13}}, {"key:k", {14}},
    {"key:l", {15}}, {"key:m", {16}}, {"key:n", {17}}, {"key:o", {18}}, {"key:p", {19}},
    {"key:q", {20}}, {"key:r", {21}}, {"key:s", {22}}, {"key:t", {23}}, {"key:u", {24}},
    {"key:v", {25}}, {"key:w", {26}}, {"key:x", {27}}, {"key:y", {28}}, {"key:z", {29}},
    {"key:1", {30}}, {"key:2", {31}}, {"key:3", {32}}, {"key:4", {33}}, {"key:5", {34}},
    {"key:6", {35}}, {"key:7", {36}}, {"key:8", {37}}, {"key:9", {38}}, {"key:0", {39}},
    {"key:enter", {40, 88}}, {"key:escape", {41}}, {"key:backspace", {42}}, {"key:tab", {43}},
    {"key:space", {44}}, {"key:minus", {45}}, {"key:equals", {46}}, {"key:left_bracket", {47}},
    {"key:right_bracket", {48}}, {"key:backslash", {49}}, {"key:semicolon", {51}},
    {"key:apostrophe", {52}}, {"key:grave", {53}}, {"key:comma", {54}}, {"key:period", {55}},
    {"key:slash", {56}}, {"key:caps_lock", {57}}, {"key:f1", {58}}, {"key:f2", {59}},
    {"key:f3", {60}}, {"key:f4", {61}}, {"key:f5", {62}}, {"key:f6", {63}}, {"key:f7", {64}},
    {"key:f8", {65}}, {"key:f9", {66}}, {"key:f10", {67}}, {"key:f11", {68}}, {"key:f12", {69}},
    {"key:print_screen", {70}}, {"key:scroll_lock", {71}}, {"key:pause", {72}},
    {"key:insert", {73}}, {"key:home", {74}}, {"key:page_up", {75}}, {"key:delete", {76}},
    {"key:end", {77}}, {"key:page_down", {78}}, {"key:right", {79}}, {"key:left", {80}},
    {"key:down", {81}}, {"key:up", {82}}, {"key:num_lock", {83}}, {"key:keypad_divide", {84}},
    {"key:keypad_multiply", {85}}, {"key:keypad_minus", {86}}, {"key:keypad_plus", {87}},
    {"key:keypad_enter", {88}}, {"key:keypad_1", {89}}, {"key:keypad_2", {90}},
    {"key:keypad_3", {91}}, {"key:keypad_4", {92}}, {"key:keypad_5", {93}}, {"key:keypad_6", {94}},
    {"key:keypad_7", {95}}, {"key:keypad_8", {96}}, {"key:keypad_9", {97}}, {"key:keypad_0", {98}},
    {"key:keypad_period", {99}}, {"key:left_ctrl", {224}}, {"key:left_shift", {225}},
    {"key:left_alt", {226}}, {"key:left_super", {227}}, {"key:right_ctrl", {228}},
    {"key:right_shift", {229}}, {"key:right_alt", {230}}, {"key:right_super", {231}},
    {"key:ctrl", {224, 228}}, {"key:shift", {225, 229}}, {"key:alt", {226, 230}},
    {"key:super", {227, 231}},
    // The mouse.
    {"mouse:left", {WF_MOUSE_LEFT}}, {"mouse:middle", {WF_MOUSE_MIDDLE}},
    {"mouse:right", {WF_MOUSE_RIGHT}}, {"mouse:back", {WF_MOUSE_BACK}},
    {"mouse:forward", {WF_MOUSE_FORWARD}}, {"mouse:wheel_up", {WF_WHEEL_UP}},
    {"mouse:wheel_down", {WF_WHEEL_DOWN}},
    // Gamepads.
    {"pad:a", {WF_PAD_A}}, {"pad:b", {WF_PAD_B}}, {"pad:x", {WF_PAD_X}}, {"pad:y", {WF_PAD_Y}},
    {"pad:back", {WF_PAD_BACK}}, {"pad:guide", {WF_PAD_GUIDE}}, {"pad:start", {WF_PAD_START}},
    {"pad:left_stick", {WF_PAD_LEFT_STICK}}, {"pad:right_stick", {WF_PAD_RIGHT_STICK}},
    {"pad:left_shoulder", {WF_PAD_LEFT_SHOULDER}}, {"pad:right_shoulder", {WF_PAD_RIGHT_SHOULDER}},
    {"pad:left_trigger", {WF_LEFT_TRIGGER}}, {"pad:right_trigger", {WF_RIGHT_TRIGGER}},
    {"pad:dpad_left", {WF_DPAD_LEFT}}, {"pad:dpad_right", {WF_DPAD_RIGHT}},
    {"pad:dpad_up", {WF_DPAD_UP}}, {"pad:dpad_down", {WF_DPAD_DOWN}},
    {"pad:left_stick_left", {WF_LEFT_STICK_LEFT}}, {"pad:left_stick_right", {WF_LEFT_STICK_RIGHT}},
    {"pad:left_stick_up", {WF_LEFT_STICK_UP}}, {"pad:left_stick_down", {WF_LEFT_STICK_DOWN}},
    {"pad:right_stick_left", {WF_RIGHT_STICK_LEFT}},
    {"pad:right_stick_right", {WF_RIGHT_STICK_RIGHT}}, {"pad:right_stick_up", {WF_RIGHT_STICK_UP}},
    {"pad:right_stick_down", {WF_RIGHT_STICK_DOWN}},
    {"pad:left", {WF_DPAD_LEFT, WF_LEFT_STICK_LEFT}},
    {"pad:right", {WF_DPAD_RIGHT, WF_LEFT_STICK_RIGHT}}, {"pad:up", {WF_DPAD_UP, WF_LEFT_STICK_UP}},
    {"pad:down", {WF_DPAD_DOWN, WF_LEFT_STICK_DOWN}},
};
// What other programs call them.
static const wf_binding aliases[] = {
    {"key:return", {40, 88}}, {"key:esc", {41}}, {"key:lctrl", {224}}, {"key:lshift", {225}},
    {"key:lalt", {226}}, {"key:rctrl", {228}}, {"key:rshift", {229}}, {"key:ralt", {230}},
    {"pad:select", {WF_PAD_BACK}}, {"pad:lb", {WF_PAD_LEFT_SHOULDER}},
    {"pad:rb", {WF_PAD_RIGHT_SHOULDER}}, {"pad:lt", {WF_LEFT_TRIGGER}},
    {"pad:rt", {WF_RIGHT_TRIGGER}}, {"pad:dpleft", {WF_DPAD_LEFT}},
    {"pad:dpright", {WF_DPAD_RIGHT}}, {"pad:dpup", {WF_DPAD_UP}}, {"pad:dpdown", {WF_DPAD_DOWN}},
};
// clang-format on

static bool same_name(const char *known, const char *written) {
    for (;; known++, written++) {
        known += strspn(known, "_");
        written += strspn(written, "_ ");
        if (*known != tolower((unsigned char)*written)) return false;
        if (!*known) return true;
    }
}

const char *const wf_device_names[] = {"keyboard", "gamepad", NULL};

const wf_binding *wf_binding_of(wf_control control) {
    for (int i = 0; i < WF_COUNT(bindings); i++)
        if (bindings[i].controls[0] == control) return &bindings[i];
    return NULL;
}

wf_phrase wf_binding_title(const wf_binding *binding) {
    // clang-format off
    static const char *const titles[][2] = {
        {"key:escape", "Esc"}, {"key:minus", "-"}, {"key:equals", "="}, {"key:left_bracket", "["},
        {"key:right_bracket", "]"}, {"key:backslash", "\\"}, {"key:semicolon", ";"},
        {"key:apostrophe", "'"}, {"key:grave", "`"}, {"key:comma", ","}, {"key:period", "."},
        {"key:slash", "/"}, {"key:left", "←"}, {"key:right", "→"}, {"key:up", "↑"},
        {"key:down", "↓"}, {"mouse:left", "Left Click"}, {"mouse:middle", "Middle Click"},
        {"mouse:right", "Right Click"}, {"mouse:back", "Mouse 4"}, {"mouse:forward", "Mouse 5"},
        {"pad:left_shoulder", "LB"}, {"pad:right_shoulder", "RB"}, {"pad:left_trigger", "LT"},
        {"pad:right_trigger", "RT"}, {"pad:left_stick", "LS"}, {"pad:right_stick", "RS"},
        {"pad:left", "←"}, {"pad:right", "→"}, {"pad:up", "↑"}, {"pad:down", "↓"},
        {"pad:dpad_left", "D-pad ←"}, {"pad:dpad_right", "D-pad →"}, {"pad:dpad_up", "D-pad ↑"},
        {"pad:dpad_down", "D-pad ↓"}, {"pad:left_stick_left", "LS ←"},
        {"pad:left_stick_right", "LS →"}, {"pad:left_stick_up", "LS ↑"},
        {"pad:left_stick_down", "LS ↓"}, {"pad:right_stick_left", "RS ←"},
        {"pad:right_stick_right", "RS →"}, {"pad:right_stick_up", "RS ↑"},
        {"pad:right_stick_down", "RS ↓"},
    };
    // clang-format on
    const char *words = strchr(binding->name, ':') + 1;
    for (int i = 0; i < WF_COUNT(titles); i++)
        if (wf_equal(titles[i][0], binding->name)) words = titles[i][1];
    wf_phrase title = {""};
    for (int i = 0; words[i]; i++) {
        bool begins_word = !i || words[i - 1] == '_';
        title.text[i] = (char)(words[i] == '_' ? ' '
                               : begins_word   ? toupper((unsigned char)words[i])
                                               : words[i]);
    }
    return title;
}

const wf_binding *wf_binding_at(int index) {
    return index < WF_COUNT(bindings) ? &bindings[index] : NULL;
}

const wf_binding *wf_binding_find(const char *name, wf_error *error) {
    for (int i = 0; i < WF_COUNT(aliases); i++)
        if (same_name(aliases[i].name, name)) return &aliases[i];
    for (int i = 0; i < WF_COUNT(bindings); i++)
        if (same_name(bindings[i].name, name)) return &bindings[i];
    wf_spelling spelling = {.wanted = name};
    for (int i = 0; i < WF_COUNT(bindings); i++) wf_spelling_offer(&spelling, bindings[i].name);
    wf_fail(error, "unknown binding \"%s\"%s", name,
            spelling.best ? wf_spelling_hint(&spelling)
                          : "; write one like \"key:e\", \"mouse:left\" or \"pad:a\"");
    return NULL;
}
