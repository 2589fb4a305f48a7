// All that differs between the releases of Dear ImGui, from 1.86 on.
#pragma once

#include <imgui.h>

#if IMGUI_VERSION_NUM < 18900
inline void set_key(ImGuiIO &io, ImGuiKey key, bool down) {
    io.KeyMap[key] = key;
    io.KeysDown[key] = down;
}

inline void set_modifiers(ImGuiIO &io, bool ctrl, bool shift, bool alt) {
    io.KeyCtrl = ctrl;
    io.KeyShift = shift;
    io.KeyAlt = alt;
}
#else
inline void set_key(ImGuiIO &io, ImGuiKey key, bool down) {
    io.ConfigInputTrickleEventQueue = false; // Our own queue has spread the input over frames.
    io.AddKeyEvent(key, down);
}

inline void set_modifiers(ImGuiIO &io, bool ctrl, bool shift, bool alt) {
    set_key(io, ImGuiMod_Ctrl, ctrl);
    set_key(io, ImGuiMod_Shift, shift);
    set_key(io, ImGuiMod_Alt, alt);
}
#endif
