-- Sounds and music: what `check` says of their files, and what reaches the device.
local desktop = require "support.desktop"
local graph = require "support.graph"
local system = require "support.system"
local test = require "support.test"
local weft = require "support.weft"
local node, script = graph.node, graph.script

-- Mono, with every sample at one level.
local function wav(level, frames, rate)
  rate = rate or 44100
  local body = "WAVEfmt " .. string.pack("<s4", string.pack("<I2I2I4I4I2I2", 1, 1, rate, 2 * rate,
    2, 16)) .. "data" .. string.pack("<s4", string.pack("<i2", level):rep(frames))
  return "RIFF" .. string.pack("<s4", body)
end

local function playing(type, bytes)
  return weft.game(graph.level { graph.entity("bell", script("n>done", {
    n = node(type, { file = "a.wav" }),
  })) }, { ["a.wav"] = bytes })
end

test.case("sound: check names a bad file and the entity that wanted it", function()
  for _, type in ipairs { "play_sound", "play_music" } do
    weft.check(playing(type, wav(1, 99))):succeeds()
    weft.check(playing(type, wav(1, 99):sub(1, -9))):fails('"a.wav" is truncated', 'entity "bell"')
    weft.check(playing(type, "some text")):fails('"a.wav" is not a WAV', 'entity "bell"')
    weft.check(playing(type, nil)):fails('no file "a.wav"', 'entity "bell"')
  end
  weft.check(playing("play_sound", wav(1, 3010, 10))):fails("301 seconds", "limit of 300")
  weft.check(playing("play_music", wav(1, 3010, 10))):succeeds()
  local whole = wav(1, 99)
  weft.check(playing("play_music", whole:sub(1, 20) .. "\49" .. whole:sub(22))):fails("as GSM")
  weft.check(playing("play_music", wav(1, 99, 2000000))):fails("limit of 1536000")
  local piped = whole:sub(1, 40) .. "\255\255\255\255" .. whole:sub(45)
  weft.check(playing("play_sound", piped)):succeeds()
end)

test.case("sound: only a run in a window needs the file to be whole", function()
  local game = playing("play_sound", "")
  weft.run(game, "--screenshot s.png --ticks 1"):logs("[0] done")
  desktop.run(game, "--ticks 1"):fails('"a.wav" is truncated'):prints()
end)

test.case("sound: with no device, the game plays on", function()
  desktop.run(playing("play_sound", wav(1, 99)), "--ticks 2",
    { "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=none" }):warns("in silence"):prints("[0] done")
end)

test.case("sound: music is recorded when it starts, and volumes can be read", function()
  weft.test(weft.game(script "hi", { ["a.ogg"] = "", ["b.ogg"] = "", ["tests/t.lua"] = [[
    weft.scenario("music", function(t)
      weft.play_music("a.ogg") weft.play_music("./a.ogg", 0.5)
      t:equal(weft.music(), "a.ogg")
      weft.play_music("b.ogg") weft.stop_music(1)
      t:equal(weft.music(), nil)
      weft.play_music("b.ogg")
      t:equal(t:sounds(), { "a.ogg", "b.ogg", "b.ogg" })
      weft.set_volume(0.25, "music", 2) weft.set_volume(-3)
      t:equal({ weft.volume("music"), weft.volume("sound"), weft.volume() }, { 0.25, 1, 0 })
      t:equal(pcall(weft.set_volume, 1, "musak"), false)
      t:equal(pcall(weft.play_sound, "a.ogg", 0 / 0), false)
    end)]] })):shows("1 passed, 0 failed")
end)

-- The levels, as "left right", that the output stays at for a while, in order and past silence.
local function plateaus(raw)
  local found, last, count = {}, nil, 0
  for at = 1, #raw - 3, 4 do
    local frame = raw:sub(at, at + 3)
    count, last = frame == last and count + 1 or 1, frame
    if count == 64 and frame ~= "\0\0\0\0" then
      found[#found + 1] = ("%d %d"):format(string.unpack("i2i2", frame))
    end
  end
  return table.concat(found, ", ")
end

-- The device runs on a clock of its own, so each step lasts for many of its buffers.
local STEPS = [[
local function step(ctx, action)
  action()
  ctx:wait(0.2)
end
weft.node { name = "steps", waits = true, run = function(ctx)
  local hummer
  step(ctx, function() weft.play_music("tune.wav", 0.5) end)
  step(ctx, function() hummer = weft.spawn("hummer") end)
  step(ctx, function() weft.set_volume(0.5, "music") end)
  step(ctx, function() hummer:destroy() end)
  step(ctx, function() weft.play_music("hum.wav") end)
  weft.quit()
end }]]

test.case("sound: what is played reaches the device, and a loop ends with its entity", function()
  local hum = node("play_sound", { file = "hum.wav", loop = true, pan = -0.75 })
  local game = weft.game(
    graph.level({ graph.entity("it", script("n", { n = node "steps" })) },
      { templates = { hummer = { scripts = { script("hum", { hum = hum }) } } } }),
    { ["tune.wav"] = wav(8000, 500), ["hum.wav"] = wav(1000, 300), ["nodes/steps.lua"] = STEPS,
      ["game.json"] = { format = 1, window = { width = 8, height = 8 } } })
  desktop.run(game, "",
    { "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=out.raw" }):succeeds()
  test.equal(plateaus(system.read(game .. "/out.raw")),
    "4000 4000, 5000 4250, 3000 2250, 2000 2000, 500 500")
end)

test.case("sound: music that is not to loop ends, whatever loop its file marks", function()
  local one_loop = string.pack("<" .. ("I4"):rep(8), 1, 0, 0, 0, 0, 499, 0, 0)
  local sampler = "smpl" .. string.pack("<s4", ("\0"):rep(28) .. one_loop)
  local body = wav(8000, 1000):sub(9) .. sampler
  local once = node("play_music", { file = "a.wav", loop = false })
  local game = weft.game(script("n", { n = once }), {
    ["a.wav"] = "RIFF" .. string.pack("<s4", body),
    ["game.json"] = { format = 1, window = { width = 8, height = 8 } } })
  desktop.run(game, "--ticks 20",
    { "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=out.raw" }):succeeds()
  local raw, heard = system.read(game .. "/out.raw"), 0
  for at = 1, #raw - 3, 4 do heard = heard + (raw:sub(at, at + 3) == "\0\0\0\0" and 0 or 1) end
  test.equal(heard, 1000)
end)

test.case("sound: a bad file that is chosen during play is reported with its entity", function()
  for _, play in ipairs { "play_sound", "play_music" } do
    local radio = graph.entity("radio", script("n", { n = node "tune" }))
    local game = weft.game(graph.level { radio }, {
      ["cut.wav"] = wav(1000, 300):sub(1, 99),
      ["nodes/tune.lua"] = ('weft.node { name = "tune", run = function() weft.%s("cut.wav") end }')
        :format(play),
    })
    desktop.run(game, "--ticks 1"):reports('entity "radio": "cut.wav" is truncated')
  end
end)
