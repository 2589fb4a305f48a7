-- The game as a whole: saves and its end.

local SLOT = { name = "slot", type = "string", default = "save", doc = "The name of the save." }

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
  name = "save_game", category = "Game", can_fail = true,
  doc = "Saves the game's variables in the player's data folder, or ends false and gives why.",
  settings = {
    SLOT,
    { name = "variables", type = "game_variables",
      doc = "Their names, between commas. Empty: all. The rest of the slot stays as it is." },
  },
  value = "string",
  run = function(_, _, slot, variables)
    local names = {}
    for name in variables:gmatch("[^,%s]+") do names[#names + 1] = name end
    return weft.save_game(slot, names)
  end,
}

weft.node {
  name = "load_game", category = "Game", can_fail = true,
  doc = "Sets the game's variables from a save. False if there is none, or it is broken.",
  settings = { SLOT },
  value = "string",
  run = function(_, _, slot) return weft.load_game(slot) end,
}
