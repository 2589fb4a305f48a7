-- The game's sound effects and its three tunes.
local sound = require "lib.sound"
local tone = sound.tone

local function chime(step, notes, ring)
  local voice = { wave = "triangle", volume = 0.28, seconds = ring or 0.22, fade = 2 }
  return (sound.melody(voice, step, notes))
end

local function hiss(pitch, to, seconds, volume, attack)
  return tone { wave = "noise", pitch = pitch, to = to, seconds = seconds, volume = volume,
    attack = attack, cutoff = 2200 }
end

local function knock(pitch, seconds)
  return tone { wave = "sine", pitch = pitch, to = pitch / 3, seconds = seconds, fade = 2 }
end

local effects = {
  swing = hiss(900, 4000, 0.14, 0.5, 0.04),
  hit = knock(280, 0.13):add(hiss(2400, 700, 0.07, 0.35)),
  hurt = tone { pitch = 420, to = 130, seconds = 0.26, vibrato = 1.5, vibrato_rate = 24,
    volume = 0.2, cutoff = 1600 },
  coin = chime(0.06, "b5 e6"),
  item = chime(0.09, "g4 b4 d5 g5 b5", 0.35),
  chest = knock(180, 0.1):add(chime(0.07, "d5 f#5 a5 d6", 0.3), 0.1),
  door = hiss(300, 180, 0.22, 0.25, 0.05):add(knock(150, 0.16), 0.16),
  blip = tone { wave = "triangle", pitch = "d5", seconds = 0.035, volume = 0.18 },
  select = chime(0.04, "e5 a5", 0.08),
  buy = chime(0.06, "e6 c6 e6 g6"),
  deny = sound.melody({ volume = 0.18, cutoff = 900, fade = 0.5 }, 0.11, "e3 c3"),
  heal = chime(0.07, "c5 e5 g5 c6 e6", 0.28),
  puff = hiss(1600, 250, 0.22, 0.4, 0.01),
  spit = tone { wave = "sine", pitch = 260, to = 760, seconds = 0.08, volume = 0.3 }
    :add(hiss(3000, 2000, 0.05, 0.15)),
  light = hiss(400, 2200, 0.4, 0.35, 0.08):add(chime(0.08, "a4 e5", 0.3), 0.1),
  roar = tone { wave = "saw", pitch = 190, to = 70, seconds = 0.8, vibrato = 2, vibrato_rate = 19,
    volume = 0.35, attack = 0.08, fade = 0.7, cutoff = 1100 }:add(hiss(900, 300, 0.8, 0.25, 0.1)),
  win = chime(0.13, "g4 c5 e5 g5 . e5 g5 . c6", 0.5)
    :add(chime(0.26, "c4 e4 f4 g4 e4", 0.6), 0, 0.7),
}

local tunes = {
  -- A waltz in G.
  village = sound.music(0.313, {
    { wave = "triangle", volume = 0.2, attack = 0.02, fade = 0.7, vibrato = 0.08, notes = [[
      b4 - d5 | g5 - d5 | e5 d5 c5 | d5 - - | c5 - e5 | d5 b4 g4 | a4 - b4 | a4 - . |
      b4 - d5 | g5 - f#5 | e5 f#5 g5 | d5 - b4 | c5 e5 c5 | a4 - f#4 | g4 - - | - . d4 ]] },
    { wave = "sine", volume = 0.2, seconds = 0.9, notes = [[
      g2 . . | b2 . . | c3 . . | g2 . . | c3 . . | g2 . . | d3 . . | d3 . . |
      g2 . . | b2 . . | c3 . . | g2 . . | a2 . . | d3 . . | g2 . . | g2 . . ]] },
    { wave = "triangle", volume = 0.1, seconds = 0.4, fade = 2, notes = [[
      . b3 d4 | . d4 g4 | . e4 g4 | . b3 d4 | . e4 g4 | . b3 d4 | . d4 f#4 | . c4 f#4 |
      . b3 d4 | . d4 g4 | . e4 g4 | . b3 d4 | . c4 e4 | . c4 d4 | . b3 d4 | . b3 . ]] },
  }),
  -- A walk in D minor.
  wild = sound.music(0.235, {
    { wave = "sine", volume = 0.2, attack = 0.03, fade = 0.6, vibrato = 0.1, echo = 3, notes = [[
      d5 - - e5 f5 - a5 - | g5 - e5 - c5 - - . | d5 - f5 - bb4 - d5 - | c5 - a4 - - - . . |
      bb4 - d5 - g5 - f5 e5 | f5 - d5 - a4 - - . | g4 - c5 - e5 - g5 e5 | d5 - - - - - . . ]] },
    { wave = "triangle", volume = 0.15, seconds = 0.45, fade = 1.5, notes = [[
      d3 a3 d4 a3 f4 a3 d4 a3 | c3 g3 c4 g3 e4 g3 c4 g3 | bb2 f3 bb3 f3 d4 f3 bb3 f3 |
      f3 a3 c4 a3 f4 a3 c4 a3 | g2 d3 g3 d3 bb3 d3 g3 d3 | d3 a3 d4 a3 f4 a3 d4 a3 |
      c3 g3 c4 g3 e4 g3 c4 g3 | d3 a3 d4 a3 f4 d4 a3 f3 ]] },
    { wave = "noise", pitch = 4000, seconds = 0.04, volume = 0.025, notes = ". . x . . . x x" },
  }),
  -- A chase in E minor.
  boss = sound.music(0.157, {
    { duty = 0.25, volume = 0.14, cutoff = 1400, fade = 0.6, notes = [[
      e4 - g4 b4 - a4 g4 f#4 | g4 - e4 - - . b3 e4 | e4 - g4 c5 - b4 a4 g4 | f#4 - d#4 - b3 - . . |
      e5 - b4 e5 - f#5 g5 f#5 | e5 - b4 - g4 - a4 b4 | c5 - e5 c5 - b4 a4 c5 | b4 - - - d#5 - . . |
      e5 - c5 a4 - c5 e5 - | e5 - b4 g4 - b4 e5 - | c5 b4 a4 g4 a4 - c5 - |
      b4 - a4 - f#4 - d#4 - ]] },
    { wave = "triangle", volume = 0.26, fade = 0.8, notes = [[
      e2 e2 e3 e2 e2 e3 e2 b2 | e2 e2 e3 e2 e2 e3 e2 b2 | c3 c3 g3 c3 c3 g3 c3 g2 |
      b2 b2 f#3 b2 b2 f#3 b2 f#2 | e2 e2 e3 e2 e2 e3 e2 b2 | e2 e2 e3 e2 e2 e3 e2 b2 |
      a2 a2 e3 a2 a2 e3 a2 e2 | b2 b2 f#3 b2 b2 f#3 b2 f#2 | a2 a2 e3 a2 a2 e3 a2 e2 |
      e2 e2 e3 e2 e2 e3 e2 b2 | a2 a2 e3 a2 a2 e3 a2 e2 | b2 b2 f#3 b2 b2 a2 g2 f#2 ]] },
    { wave = "sine", pitch = 120, to = 45, seconds = 0.12, volume = 0.25,
      notes = "x . . x . . x ." },
    { wave = "noise", pitch = 4000, seconds = 0.06, volume = 0.07, notes = ". . x . . x . x" },
  }),
}

local assets = {}
for name, effect in pairs(effects) do assets["sounds/" .. name .. ".wav"] = effect:halved() end
for name, tune in pairs(tunes) do assets["music/" .. name .. ".wav"] = tune:halved() end
return assets
