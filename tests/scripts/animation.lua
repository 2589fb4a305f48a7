-- Sheets, clips and their events, as scripts see them with no window.
local graph = require "support.graph"
local nodes = require "support.nodes"
local probes = require "support.probes"
local resuming = require "support.resuming"
local sheets = require "support.sheets"
local test = require "support.test"

local at, node = nodes.at, graph.node
local SHEET, TICK = "art/hero.json", 1000 / 60
local EVEN = { TICK, TICK, TICK, TICK, TICK }

local function play(scripts, sprite, files)
  return nodes.play(scripts, { it = at(0, 0, { sprite = sprite }), files = files })
end

-- Logs the frame on each of the first ticks, as one line.
local function frames(ticks, sprite, files, before)
  return play(probes.director(([[%s
    local seen = {}
    for i = 1, %d do seen[i] = target.sprite.frame ctx:wait(0) end
    ctx:log(table.concat(seen, " "))]]):format(before or "", ticks)), sprite, files)
end

local function check(sprite, files, scripts)
  return probes.check(graph.level { graph.entity("it", scripts, at(0, 0, { sprite = sprite })) },
    files)
end

test.case("a tag plays in its direction, as often as it repeats", function()
  local function tagged(direction, times)
    return frames(9, { sheet = SHEET, animation = "go" },
      sheets.aseprite(EVEN, { { "go", 1, 3, direction, times } }))
  end
  tagged("forward"):logs("[9] 1 2 3 1 2 3 1 2 3")
  tagged("reverse"):logs("[9] 3 2 1 3 2 1 3 2 1")
  tagged("pingpong"):logs("[9] 1 2 3 2 1 2 3 2 1")
  tagged("pingpong_reverse"):logs("[9] 3 2 1 2 3 2 1 2 3")
  tagged("forward", "2"):logs("[9] 1 2 3 1 2 3 3 3 3")
  tagged("pingpong", "3"):logs("[9] 1 2 3 2 1 2 3 3 3")
end)

test.case("each frame has its own time, and a loop does not drift", function()
  local files = sheets.aseprite({ 50, 100, 5, 5, 40 }, { { "go", 0, 4 } })
  frames(13, { sheet = SHEET, animation = "go" }, files):logs("[13] 0 0 0 1 1 1 1 1 1 2 4 4 0")
  frames(13, { sheet = SHEET, last_frame = 4 }, files):logs("[13] 0 0 0 1 1 1 1 1 1 2 4 4 0")
  frames(4, { sheet = SHEET, last_frame = 4, fps = 60 }, files):logs("[4] 0 1 2 3")
  frames(4, { sheet = SHEET, animation = "go", speed = 3 }, files):logs("[4] 0 1 1 2")
  frames(4, { sheet = SHEET, animation = "go" }, files, "ctx:wait(3)"):logs("[184] 0 0 0 1")
end)

test.case("numbered frames make clips, unless the sheet has its own", function()
  local names = { "run_10.png", "herb.png", "run_02.png", "run_01.png" }
  local sprite = { sheet = SHEET, animation = "run", fps = 60 }
  frames(4, sprite, sheets.packed(names)):logs("[4] 3 2 0 3")
  frames(3, sprite, sheets.packed(names, { run = { "herb.png", "run_10.png" } })):logs("[3] 1 0 1")
  frames(2, { sheet = SHEET, animation = "herb" }, sheets.packed(names)):logs("[2] 1 1")
end)

test.case("clips by hand take ranges, lists and names, and add to a template's", function()
  local function clip(written, files)
    written.fps = 60
    return frames(6, { sheet = files and SHEET, animation = "a", animations = { a = written } },
      files)
  end
  clip { first_frame = 4, last_frame = 7 }:logs("[6] 4 5 6 7 4 5")
  clip { frames = { 8, 9, 3 }, loop = false }:logs("[6] 8 9 3 3 3 3")
  clip { last_frame = 2, pingpong = true }:logs("[6] 0 1 2 1 0 1")
  clip({ frames = { "b", 0 } }, sheets.packed { "a.png", "b.png" }):logs("[6] 1 0 1 0 1 0")
  local own = { sprite = { animations = { b = { first_frame = 5 }, c = { first_frame = 6 } } } }
  nodes.play(graph.script("say", { say = graph.show(
    "keys(self.sprite.animations) + ' ' + self.sprite.animations['b'].first_frame") }), {
    it = { template = "base", components = own },
    level = { templates = { base = { components = {
      sprite = { animations = { a = { first_frame = 1 }, b = { first_frame = 2 } } } } } } },
  }):logs("[0] [a, b, c] 5")
end)

test.case("play_animation waits for a clip, and `animation` names what plays", function()
  local extra = { it = at(0, 0, { sprite = { sheet = SHEET } }),
    files = sheets.aseprite({ 100, 100, 300 }, { { "hit", 1, 2 } }) }
  local shown = "self.sprite.animation + self.sprite.frame"
  nodes.try(node("play_animation", { name = "hit" }), shown, extra):logs("[23] true hit2")
  nodes.try(node("play_animation", { name = "hit", fps = 30 }), shown, extra):logs("[3] true hit2")
  nodes.try(node("play_animation", { name = "hit", loop = true }), shown,
    extra):logs("[0] true hit1")
  nodes.try(node("play_animation", { last_frame = 1 }), shown, extra):logs("[11] true 1")
end)

test.case("Lua reads and sets clips, and setting the one that plays changes nothing", function()
  frames(4, { frame = 0 }, nil, [[
    target.sprite.animations = { a = { frames = { 5, 6, 7 }, fps = 60 } }
    target.sprite.animation = "a"
    ctx:wait(0)
    target.sprite.animation = "a"
    ctx:log(target.sprite.animations.a.frames[3])]]):logs("[1] 7", "[5] 6 7 5 6")
  play(probes.director('target.sprite:play("wlak")'),
    { animations = { walk = { last_frame = 1 } } })
    :fails('unknown animation "wlak"; did you mean "walk"?')
  play(probes.director('target.sprite.animation = "wlak"'),
    { animations = { walk = { last_frame = 1 } } }):fails('did you mean "walk"?')
end)

test.case("an event comes once a pass, however many frames a tick skips", function()
  local function heard(fps, ticks)
    return nodes.play(probes.reporter({ "start", "strike" }, "event.name + ' ' + event.value"), {
      ticks = ticks, it = at(0, 0, { sprite = { animation = "hit", animations = {
        hit = { frames = { 8, 9, 8 }, fps = fps, events = { ["0"] = "start", ["1"] = "strike" } },
      } } }) })
  end
  heard(30, 7):logs("[0] start hit", "[1] strike hit", "[5] start hit")
  heard(300, 1):logs("[0] start hit", "[0] strike hit", "[0] start hit", "[0] strike hit")
  play(probes.reporter({ "step" }, "self.sprite.frame"),
    { sheet = SHEET, animation = "go",
      animations = { go = { loop = false, events = { ["1"] = "step" } } } },
    sheets.aseprite({ 100, 100, 100 }, { { "go", 1, 2 } })):logs("[5] 2")
end)

test.case("check knows clips and the events that they send", function()
  local hit = { animations = { hit = { last_frame = 1, events = { ["1"] = "strike" } } } }
  local function playing(name) return graph.script("n",
    { n = node("play_animation", { name = name }) }) end
  check(hit, nil, probes.reporter({ "strike" }, "1")):succeeds()
  check(hit, nil, probes.reporter({ "strik" }, "1")):warns('did you mean "strike"?')
  check(hit, nil, playing("hit")):succeeds()
  check(hit, nil, playing("hti")):fails('unknown animation "hti"; did you mean "hit"?')
  check(hit, nil, playing()):fails('needs a "name" or a "last_frame"')
  check(hit, nil, graph.script("n",
    { n = graph.expression("2", "self.sprite.animations['hit'].fps") }))
    :fails("is set as a whole")
  local files = sheets.aseprite(EVEN, { { "walk", 0, 1 } })
  check({ sheet = SHEET, animation = "wakl" }, files):fails('did you mean "walk"?')
  check({ image = SHEET .. "#wakl" }, files):fails('no frame or clip "wakl"; did you mean "walk"?')
  local function clip(written) return check({ sheet = SHEET, animations = { wlak = written } },
    files) end
  clip { fps = 3 }:fails("gives no frames", 'did you mean "walk"?')
  clip { last_frame = 5 }:fails("has no frame 5; its last is 4")
  clip { frames = { 1.5 } }:fails("a whole number")
  clip { frames = { 1 }, last_frame = 2 }:fails("either")
  clip { last_frame = 1, fps = -1 }:fails('"fps" must be from 0')
  clip { frames = { 3, 4 }, events = { ["4"] = "x" } }:fails("count from 0 to 1")
end)

test.case("a bad sheet is refused with its file, place and cause", function()
  local function sheet(change)
    local files = sheets.aseprite(EVEN, { { "walk", 0, 1 } })
    files[SHEET] = change(files[SHEET]) or files[SHEET]
    return check({ sheet = SHEET }, files)
  end
  sheet(function() return '{"frames": [' end):fails("art/hero.json:1:")
  sheet(function(s) s.frames = nil end):fails("art/hero.json:1:1", 'no "frames"')
  sheet(function(s) s.frames[2].frame.w = -1 end):fails('frame "hero 1.aseprite": "w" must be')
  sheet(function(s) s.frames[2].frame.x = 61 end):fails('"hero 1.aseprite" lies outside', "64 by 8")
  sheet(function(s) s.meta.frameTags[1].to =
    5 end):fails('tag "walk": "to" must be a number from 0 to 4')
  sheet(function(s) s.meta.frameTags[1].direction = "up" end):fails('"direction" cannot be "up"')
  sheet(function(s) s.meta.image = "../../hero.tga" end):fails("art/hero.json:", "../../hero.tga")
  sheet(function(s) s.meta.image = "heor.tga" end):fails("art/hero.json", "art/heor.tga")
  sheet(function(s) s.meta.image = "C:\\Art\\hero.tga" end):succeeds()
end)

test.case("a save goes on in the middle of clips, with those that play has made", function()
  local function actor(name, delay)
    return graph.entity(name, {
      graph.script("pause>set>hit>go", { pause = graph.wait(delay),
        set = node("change_settings", { components = { sprite = { animations = {
          go = { events = { ["1"] = "step" } },
          hit = { frames = { "hero 3", 0 }, fps = 20, events = { ["0"] = "step" } } } } } }),
        hit = node("play_animation", { name = "hit" }),
        go = node("play_animation", { name = "go", loop = true }) }),
      probes.reporter({ "step" }, "self.name + event.value"),
      probes.reporter({ "tick" }, "self.sprite.animation + self.sprite.frame"),
    }, at(0, 0, { sprite = { sheet = SHEET, animation = "go" } }))
  end
  local log = resuming.check(graph.level { actor("a", 14), actor("b", 2) }, { 1, 4, 9, 15, 24 }, 50,
    sheets.aseprite({ 30, 70, 45, 20 }, { { "go", 0, 2, "pingpong" } }))
  test.contains(log, "ahit")
  test.contains(log, "bgo")
end)

test.case("clips may be bound to a variable", function()
  local clips = graph.variable("clips", "map", { a = { frames = { 4, 5 }, fps = 60 } },
    "controller")
  clips.of = "sprite.clip"
  play(graph.script("pause>say", { pause = graph.wait(3), say = graph.show("self.sprite.frame") },
    { variables = { clips } }), { animation = "a", animations = graph.expr("clips") }):logs("[3] 5")
end)
