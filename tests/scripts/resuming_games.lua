-- Each sample game, saved at random ticks of random play, goes on the same in a fresh engine.
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"

local SEED = math.tointeger(os.getenv("WEFT_TEST_SEED")) or 1

-- The input follows from the tick alone, so that both engines get the same.
local PLAYER = [[
local ACTIONS, FOLLOWED = { %s }, 90
local function play(t, tick)
  for i, action in ipairs(ACTIONS) do
    local roll = (tick // (7 + i) * 2654435761 + i * 40503 + %d) * 48271 %% 2147483647
    if roll %% 5 < (i == 1 and 4 or 2) then t:hold(action) else t:release(action) end
  end
end
local function sight(t, first_sound)
  local words, x, y, sounds = {}, 0, 0, t:sounds()
  for _, entity in ipairs(weft.tagged()) do x, y = x + entity.x, y + entity.y end
  for i = first_sound + 1, #sounds do words[#words + 1] = sounds[i] end
  return ("%%d at %%.3f %%.3f %%s"):format(#weft.tagged(), x, y, table.concat(words, " "))
end
local function follow(t, from)
  local seen = {}
  for tick = from + 1, from + FOLLOWED do
    local heard = #t:sounds()
    play(t, tick)
    t:step()
    seen[#seen + 1] = sight(t, heard)
  end
  return seen
end
]]

local SAVING = [[
weft.scenario("saving", { level = %q }, function(t)
  local tick = 0
  for _, at in ipairs { %s } do
    while tick < at do
      tick = tick + 1
      play(t, tick)
      if tick == at then weft.save_state("test") end
      t:step()
    end
    local text = t:get_save("test")
    local seen = table.concat(follow(t, at), "\n")
    tick = at + FOLLOWED
    print(("KEPT{ at = %%d, text = %%q, seen = %%q },END"):format(at, text, seen))
  end
end)
]]

local LOADING = [[
for _, save in ipairs { %s } do
  weft.scenario("loading " .. save.at, { level = "levels/blank.json" }, function(t)
    t:set_save("test", save.text)
    play(t, save.at)
    t:check(weft.load_state("test"))
    t:step()
    local expected = save.seen:gmatch("[^\n]+")
    for after, seen in ipairs(follow(t, save.at)) do t:equal(seen, expected(),
      after .. " ticks on") end
  end)
end
]]

for _, game in ipairs {
  { "door", "cellar", '"right", "jump", "left", "use"' },
  { "door", "ramparts", '"right", "jump", "left", "use"' },
  { "door", "furnace", '"right", "jump", "left", "use"' },
  { "shmup", "stage", '"fire", "left", "right", "up", "down"' },
  { "adventure", "forest", '"right", "attack", "down", "use", "up"' },
  { "starmaze", "maze", '"thrust", "left", "fire", "right"' },
} do
  test.case(("%s goes on after a load in %s"):format(game[1], game[2]), function()
    math.randomseed(SEED, #game[2])
    local folder, player = system.temporary(), PLAYER:format(game[3], SEED)
    weft.execute { "cp", "-r", "games/" .. game[1] .. "/.", folder }:succeeds()
    system.write(folder .. "/levels/blank.json", '{ "format": 1 }')
    local first = math.random(150)
    local ticks = ("%d, %d"):format(first, first + 90 + math.random(300))
    system.write(folder .. "/tests/saving.lua",
      player .. SAVING:format("levels/" .. game[2] .. ".json", ticks))
    local saved, kept = weft.call("test tests/saving.lua", folder), {}
    for save in saved.stderr:gmatch("KEPT(.-},)END") do kept[#kept + 1] = save end
    test.check(#kept == 2, saved.stdout .. saved.stderr:sub(1, 2000))
    system.write(folder .. "/tests/loading.lua", player .. LOADING:format(table.concat(kept)))
    local loaded = weft.call("test tests/loading.lua", folder)
    test.check(loaded.status == 0, loaded.stdout .. loaded.stderr)
    loaded:shows("2 passed")
  end)
end
