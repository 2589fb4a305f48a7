---@meta
-- What a game's tests/*.lua can use. docs/testing.md is the guide.

---@class weft.ScenarioOptions
---@field level? string The level to play, relative to the game. The default is the game's first.
---@field seed? integer The seed of the random numbers. The default is 0.

---Declares a scenario. It gets a fresh engine with its level loaded, before tick 0.
---@param name string
---@param options weft.ScenarioOptions
---@param body fun(t: weft.Test)
---@overload fun(name: string, body: fun(t: weft.Test))
function weft.scenario(name, options, body) end

---@class weft.Test
local Test = {}

---Runs ticks. Once the game has quit, it runs none.
---@param ticks? integer The default is 1.
function Test:step(ticks) end

---How many ticks have run, which is the number of the next one.
---@return integer
function Test:tick() end

---Holds an action down from the next tick.
---@param action string
---@param strength? number From 0 to 1, as of a stick. It counts as held from 0.5.
function Test:hold(action, strength) end

---Lets go of an action from the next tick.
---@param action string
function Test:release(action) end

---Holds an action down for the next tick alone. It does not step.
---@param action string
---@param strength? number From 0.5 to 1.
function Test:press(action, strength) end

---Taps a key or button on the next tick: for `wait_input` or `rebind`, or else for its actions.
---@param binding string Such as "key:q".
function Test:strike(binding) end

---Makes this the device that the player used last, from the next tick.
---@param device "keyboard"|"gamepad"
function Test:use_device(device) end

---Says what the player's keyboard has printed on a key, from the next tick.
---@param key string Such as "key:w".
---@param letter string
function Test:label_key(key, letter) end

---The lines of dialogue so far, as the player read them, and their ticks.
---@return string[] lines
---@return integer[] ticks
function Test:lines() end

---Passes if a line of dialogue so far contains the text.
---@param text string
function Test:said(text) end

---Passes if none does.
---@param text string
function Test:not_said(text) end

---Gives a slot the text of a save file, for `load_game` or `load_state`. nil empties it.
---The slot "" holds the kept variables, which are loaded as the first tick begins.
---@param slot string
---@param text? string
function Test:set_save(slot, text) end

---The text of a slot's file, or nil if it is empty.
---@param slot string
---@return string?
function Test:get_save(slot) end

---The hash of the game's state, to compare with another from this release.
---@return string
function Test:hash() end

---Moves an axis from the next tick, as a stick would.
---@param name string
---@param value number From -1 to 1.
function Test:axis(name, value) end

---A widget, its name or its text, or a point in the window.
---@alias weft.Spot weft.Entity|string|weft.Vector|number[]

---Moves the pointer for the next tick. Fails on a widget that is hidden, disabled or covered.
---@param spot weft.Spot
---@overload fun(self: weft.Test, x: number, y: number)
function Test:move_pointer(spot) end

---Moves the pointer and clicks, on the next tick. It does not step.
---@param spot weft.Spot
---@overload fun(self: weft.Test, x: number, y: number)
function Test:click(spot) end

---Holds the pointer's button down from the next tick.
function Test:hold_pointer() end

---Lets go of the pointer's button.
function Test:release_pointer() end

---Presses at one spot and lets go at another, all on the next tick.
---@param from weft.Spot
---@param to weft.Spot
function Test:drag(from, to) end

---Clicks a slider where it has this value.
---@param slider weft.Entity|string
---@param value number
function Test:slide(slider, value) end

---Turns the wheel where the pointer is.
---@param notches number Positive scrolls toward the top.
function Test:scroll(notches) end

---Types into the text field that has the focus on the next tick.
---@param text string
function Test:type(text) end

---Strikes one of the keys that widgets understand.
---@param key "enter"|"tab"|"shift_tab"|"backspace"|"delete"|"left"|"right"|"home"|"end"
function Test:key(key) end

---The messages logged so far.
---@return string[] messages
---@return integer[] ticks The tick of each.
function Test:log() end

---The sounds played so far.
---@return string[] files
---@return integer[] ticks The tick of each.
function Test:sounds() end

---Steps until `condition` gives a true value, and returns that. Fails if it takes too long.
---@generic T
---@param condition fun(): T
---@param ticks? integer The most to step. The default is 600.
---@return T
function Test:wait_until(condition, ticks) end

---Fails if `condition` is false or nil.
---@param condition any
---@param message? string
function Test:check(condition, message) end

---Fails unless the values are equal. Tables are compared by their contents.
---@param actual any
---@param expected any
---@param message? string
function Test:equal(actual, expected, message) end

---Fails unless two numbers, or each part of two vectors, points or colors, are this close.
---@param actual any
---@param expected any
---@param tolerance? number The default is 0.001.
function Test:near(actual, expected, tolerance) end

---Fails unless a message so far contains `text`, which may start with the tick: "[30] door".
---@param text string
function Test:logged(text) end

---Fails if a message so far contains `text`.
---@param text string
function Test:not_logged(text) end

---Fails unless this sound has played. Its folders may be left out.
---@param file string
function Test:played(file) end

---Fails if this sound has played.
---@param file string
function Test:not_played(file) end

---Which of the nodes that have an id are meant. Without it, all are.
---@class weft.NodeFilter
---@field entity? string The name of the entity that runs it, or of the template that has the script.
---@field script? string The script's name, or the path of its file.

---@class weft.NodeCount: weft.NodeFilter
---@field times? integer Exactly how often. Without it, at least once.

---How many times a node has started so far.
---@param node string Its id.
---@param where? weft.NodeFilter
---@return integer
function Test:times_ran(node, where) end

---Fails unless a node has started.
---@param node string Its id.
---@param where? weft.NodeCount
function Test:ran(node, where) end

---Fails if a node has started, or if the game has no such node.
---@param node string Its id.
---@param where? weft.NodeFilter
function Test:not_ran(node, where) end

---@class weft.ScreenshotOptions
---@field tolerance? integer By how much of 255 a part of a color may differ. The default is 2.
---@field pixels? integer How many pixels may differ by more. The default is 0.

---Fails unless the window looks like tests/screenshots/NAME.png.
---@param name string
---@param options? weft.ScreenshotOptions
function Test:screenshot(name, options) end
