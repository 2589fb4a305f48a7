---@meta
-- Sounds and music. A volume is from 0 to 1, and a fade is in seconds.

---@alias weft.Bus "master"|"sound"|"music"

---@param file string
---@param volume? number
---@param pitch? number Its speed, from 0.125 to 8.
---@param pan? number From -1, on the left, to 1.
---@param loop? boolean It repeats until it is stopped, or the running script's entity is gone.
---@param fade? number
function weft.play_sound(file, volume, pitch, pan, loop, fade) end

---@param file? string With none, all sounds stop.
---@param fade? number
function weft.stop_sound(file, fade) end

---Changes the music. If this file is looping already, only its volume changes.
---@param file string
---@param volume? number
---@param loop? boolean True by default.
---@param fade? number
function weft.play_music(file, volume, loop, fade) end

---@param fade? number
function weft.stop_music(fade) end

---The file of the music that is looping.
---@return string?
function weft.music() end

---@param volume number
---@param bus? weft.Bus "master" by default.
---@param fade? number
function weft.set_volume(volume, bus, fade) end

---The volume that was last set, even while it is still fading there.
---@param bus? weft.Bus "master" by default.
---@return number
function weft.volume(bus) end
