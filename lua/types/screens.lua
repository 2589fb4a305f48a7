---@meta
-- Levels and screens. Each change happens at the end of the tick.

---@alias weft.Transition "none"|"fade"|"slide_left"|"slide_right"|"slide_up"|"slide_down"

---The level of each screen, from the bottom.
---@return string[]
function weft.screens() end

---Loads a level in place of all screens, and keeps the game's variables.
---@param path string
---@param arrival? string The name of an entity there.
---@param traveller? string The name of the entity there that is put at the arrival.
---@param transition? weft.Transition
---@param seconds? number
function weft.change_level(path, arrival, traveller, transition, seconds) end

---Starts the level beneath all screens afresh, with its travellers as they came.
---@param transition? weft.Transition
---@param seconds? number
function weft.restart(transition, seconds) end

---Loads the first level, and resets the game's variables.
---@param transition? weft.Transition
---@param seconds? number
function weft.new_game(transition, seconds) end

---Opens a level on top. When a modal one closes, the entity that opened it gets `resume`.
---@param path string
---@param modal? boolean True by default.
---@param transition? weft.Transition
---@param seconds? number
function weft.push_screen(path, modal, transition, seconds) end

---Closes this screen and those above it. From the bottom level, it closes the top one.
---@param value? any The value of `resume`.
---@param transition? weft.Transition
---@param seconds? number
---@return boolean closed
function weft.pop_screen(value, transition, seconds) end

---Loads a level in place of this screen and those above it.
---@param path string
---@param transition? weft.Transition
---@param seconds? number
function weft.replace_screen(path, transition, seconds) end
