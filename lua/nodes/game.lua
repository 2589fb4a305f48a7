-- The game as a whole: sounds, levels and saves.

local SLOT = { name = "slot", type = "string", default = "save", doc = "The name of the save." }

weft.node {
  name = "play_sound", category = "Game",
  doc = "Plays a sound, and does not wait for it to end.",
  settings = { { name = "file", type = "file", required = true, doc = "The sound's file." } },
  run = function(_, _, file) weft.play_sound(file) end,
}

weft.node {
  name = "change_level", category = "Game",
  doc = "Goes to another level at the end of this tick. The game's variables are kept.",
  settings = {
    { name = "level", type = "level", required = true, doc = "The level's file." },
    { name = "arrival", type = "arrival",
      doc = "An entity of that level, where the traveller is put. Empty: nobody is moved." },
    { name = "traveller", type = "arrival",
      doc = "Who is put there. Empty: the namesake of the target, the initiator or else self." },
  },
  run = function(ctx, target, level, arrival, traveller)
    if traveller == "" then
      traveller = (target == ctx.self and ctx.initiator or target).name
    end
    if arrival ~= "" and not traveller then
      error('whoever set this off has no name; say who arrives with the setting "traveller"', 0)
    end
    weft.change_level(level, arrival, traveller)
  end,
}

weft.node {
  name = "restart", category = "Game",
  doc = "Starts this level again at the end of this tick. The game's variables are kept.",
  settings = {
    { name = "new_game", type = "boolean",
      doc = "Whether to go back to the first level instead, and reset the game's variables." },
  },
  run = function(_, _, new_game)
    if new_game then weft.new_game() else weft.change_level(weft.level()) end
  end,
}

weft.node {
  name = "quit", category = "Game",
  doc = "Ends the game at the end of this tick.",
  run = function() weft.quit() end,
}

weft.node {
  name = "assert", category = "Game",
  doc = "Reports an error, which ends this run and fails a test, unless a condition holds.",
  settings = {
    { name = "condition", type = "expression", required = true, doc = "An expression." },
    { name = "message", type = "string", doc = "What to say if it does not hold." },
  },
  run = function(_, _, condition, message)
    if weft.convert(condition, "boolean") then return end
    error(message == "" and "assertion failed" or "assertion failed: " .. message, 0)
  end,
}

weft.node {
  name = "save_game", category = "Game",
  doc = "Saves the game's variables in the player's data folder, or ends false and gives why.",
  settings = { SLOT },
  value = "string",
  run = function(_, _, slot) return weft.save_game(slot) end,
}

weft.node {
  name = "load_game", category = "Game",
  doc = "Sets the game's variables from a save. False if there is none, or it is broken.",
  settings = { SLOT },
  value = "string",
  run = function(_, _, slot) return weft.load_game(slot) end,
}
