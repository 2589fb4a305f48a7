-- A tiny synthesizer. A sound is an array of mono samples from -1 to 1, and times are in seconds.
local sound = {}
local Sound = {}
Sound.__index = Sound

local RATE = 22050

local function count(seconds) return math.floor(seconds * RATE + 0.5) end

-- Each takes the number of cycles so far, and the duty.
local WAVES = {
  sine = function(phase) return math.sin(phase * 2 * math.pi) end,
  square = function(phase, duty) return (phase % 1 < duty and 1 or -1) - (2 * duty - 1) end,
  triangle = function(phase) return 4 * math.abs((phase + 0.75) % 1 - 0.5) - 1 end,
  saw = function(phase) return 2 * ((phase + 0.5) % 1) - 1 end,
  -- A hash of the half cycle, so that noise has a pitch, and is the same on every run.
  noise = function(phase)
    local hash = (math.floor(phase * 2) + 1) * 0x9e3779b97f4a7c15
    hash = (hash ~ hash >> 29) * 0xd1342543de82ef95
    return (hash >> 40) / (1 << 23) - 1
  end,
}
local SEMITONES = { c = 0, d = 2, e = 4, f = 5, g = 7, a = 9, b = 11 }

-- The hertz of a note such as "a4", "f#3" or "bb2". A number is in hertz already.
function sound.hertz(note)
  if type(note) == "number" then return note end
  local letter, accidental, octave = note:match("^([a-g])([#b]?)(%d)$")
  if not letter then error("not a note: " .. note) end
  local shift = accidental == "#" and 1 or accidental == "b" and -1 or 0
  return 440 * 2 ^ ((SEMITONES[letter] + shift - 9) / 12 + tonumber(octave) - 4)
end

function sound.silence(seconds)
  local samples = setmetatable({}, Sound)
  for index = 1, count(seconds) do samples[index] = 0 end
  return samples
end

-- One note. These are the keys of `voice`, with their defaults:
--   wave = "square"  or sine, triangle, saw, noise     duty = 0.5      of a square
--   seconds = 0.2    volume = 0.4                      attack = 0.004  seconds to full volume
--   pitch = 440      hertz, or a note                  to = pitch      where it slides to
--   fade = 1         0 holds the volume, 1 falls evenly, and more falls sooner
--   vibrato = 0      semitones                         vibrato_rate = 6
--   cutoff = none    hertz, above which it is muffled
function sound.tone(voice)
  local wave = WAVES[voice.wave or "square"] or error("no such wave: " .. voice.wave)
  local seconds, from = voice.seconds or 0.2, sound.hertz(voice.pitch or 440)
  local slide = sound.hertz(voice.to or from) / from
  local follow = voice.cutoff and 1 - math.exp(-2 * math.pi * voice.cutoff / RATE) or 1
  local samples, phase, level = sound.silence(seconds), 0, 0
  for index = 1, #samples do
    local time, share = (index - 1) / RATE, (index - 1) / #samples
    local wobble = (voice.vibrato or 0) * WAVES.sine(time * (voice.vibrato_rate or 6))
    phase = phase + from * slide ^ share * 2 ^ (wobble / 12) / RATE
    level = level + (wave(phase, voice.duty or 0.5) - level) * follow
    -- Both ends slope, since a sudden start or stop clicks.
    local ends = math.min(1, index / RATE / (voice.attack or 0.004), (seconds - time) / 0.008)
    samples[index] = level * ends * (1 - share) ^ (voice.fade or 1) * (voice.volume or 0.4)
  end
  return samples
end

-- Mixes `other` in, from the time `start`, and grows to hold it. Gives itself.
function Sound:add(other, start, volume)
  local offset = count(start or 0)
  for index = #self + 1, offset + #other do self[index] = 0 end
  for index, sample in ipairs(other) do
    self[offset + index] = self[offset + index] + sample * (volume or 1)
  end
  return self
end

-- Gives a new sound, with three echoes that are each `share` as loud as the last.
function Sound:echoed(delay, share)
  local result = sound.silence(0)
  for echo = 0, 3 do result:add(self, echo * delay, share ^ echo) end
  return result
end

-- Plays `notes`, a word each `step` seconds: a note, "-" to hold the last one, or "." to rest.
-- "x" is the voice's own pitch, for drums, and "|" is a bar line for the reader. A voice with
-- `seconds` rings for that long, whatever is held. Gives the sound and the number of steps.
function sound.melody(voice, step, notes)
  local words, result = {}, sound.silence(0)
  for word in notes:gmatch("[^%s|]+") do words[#words + 1] = word end
  for index, word in ipairs(words) do
    if word ~= "-" and word ~= "." then
      local steps = 1
      while words[index + steps] == "-" do steps = steps + 1 end
      local note = { pitch = word ~= "x" and word or nil, seconds = voice.seconds or steps * step }
      result:add(sound.tone(setmetatable(note, { __index = voice })), (index - 1) * step)
    end
  end
  return result, #words
end

-- A seamless loop of tracks, each a voice with `notes` and perhaps `echo`, a delay in steps.
-- Shorter tracks repeat, and what rings past the end is heard at the start.
function sound.music(step, tracks)
  local parts, lengths, mix = {}, {}, sound.silence(0)
  for index, track in ipairs(tracks) do
    parts[index], lengths[index] = sound.melody(track, step, track.notes)
    if track.echo then parts[index] = parts[index]:echoed(track.echo * step, 0.35) end
  end
  local steps = math.max(table.unpack(lengths))
  for index, part in ipairs(parts) do
    if steps % lengths[index] ~= 0 then
      error(("track %d has %d steps, which do not divide %d"):format(index, lengths[index], steps))
    end
    for start = 0, steps - 1, lengths[index] do mix:add(part, start * step) end
  end
  local loop = sound.silence(steps * step)
  for index, sample in ipairs(mix) do
    local at = (index - 1) % #loop + 1
    loop[at] = loop[at] + sample
  end
  return loop
end

-- Gives a duller sound of half the sample rate, and so half the size. It is only for saving.
function Sound:halved()
  local result = setmetatable({ rate = RATE // 2 }, Sound)
  for index = 2, #self, 2 do
    result[index // 2] = (self[index - 1] + 2 * self[index] + (self[index + 1] or self[index])) / 4
  end
  return result
end

-- The bytes of a 16-bit WAV file, 44 KB a second. A sound that would clip is turned down.
function Sound:encode()
  local peak, parts = 1, {}
  for _, sample in ipairs(self) do peak = math.max(peak, math.abs(sample)) end
  for index, sample in ipairs(self) do
    parts[index] = string.pack("<i2", math.floor(sample / peak * 32767 + 0.5))
  end
  local rate = self.rate or RATE
  local format = string.pack("<I2I2I4I4I2I2", 1, 1, rate, rate * 2, 2, 16)
  local chunks = string.pack("<c4s4c4s4", "fmt ", format, "data", table.concat(parts))
  return string.pack("<c4s4", "RIFF", "WAVE" .. chunks)
end

return sound
