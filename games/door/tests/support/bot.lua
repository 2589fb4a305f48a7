-- A player for scenarios. It reads the world and holds actions, and sets nothing.
local bot = {}

local function player() return weft.find("player") end

local function grounded() return player().character.grounded end

-- Leans the stick toward `x`, and says whether the player is there.
local function steer(t, x)
  local gap = x - player().x
  t:axis("x", math.max(-1, math.min(gap / 12, 1)))
  return math.abs(gap) < 2
end

function bot.run(t, x)
  t:wait_until(function() return steer(t, x) end)
  t:axis("x", 0)
end

-- Jumps from where it is, and heads for `x` until it lands.
function bot.jump(t, x)
  t:wait_until(grounded)
  t:hold("jump")
  steer(t, x)
  t:step(2)
  t:wait_until(function()
    steer(t, x)
    return grounded()
  end)
  t:release("jump")
  t:axis("x", 0)
  t:step()
end

-- Runs right as far as `from`, and jumps on to `to` without slowing.
function bot.leap(t, from, to)
  t:axis("x", 1)
  t:wait_until(function() return player().x >= from end)
  bot.jump(t, to)
end

-- Whether a shot or a sentry is about to reach the player from the right.
local function threatened()
  local at = player().position
  for _, threat in ipairs(weft.tagged("threat")) do
    local ahead, closing = threat.x - at.x, player().body.vx - threat.body.vx
    if math.abs(threat.y - at.y) < 24 and ahead > 0 and ahead < 20 + closing * 0.2 then
      return true
    end
  end
  return false
end

-- Runs to `x`, jumping over whatever comes.
function bot.brave(t, x)
  for _ = 1, 1200 do
    if steer(t, x) and grounded() then break end
    if grounded() and threatened() then bot.jump(t, x) else t:step() end
  end
  t:near(player().x, x, 2)
  t:axis("x", 0)
end

-- Waits until a sentry has its back turned, goes after it, and lands on it.
function bot.stomp(t, name)
  local sentry, jumping, post = weft.find(name), false, player().x
  local stalking = false
  t:wait_until(function()
    if not sentry:alive() then return true end
    stalking = stalking or sentry.character.facing > 0 and sentry.x - post < 200
    steer(t, stalking and sentry.x or post)
    local near = threatened() or math.abs(sentry.x - player().x) < 64
    jumping = grounded() and near and not jumping or jumping and not grounded()
    if jumping then t:hold("jump") else t:release("jump") end
  end)
  t:release("jump")
  t:axis("x", 0)
  t:wait_until(grounded)
end

function bot.await_lift(t, name, stop)
  t:wait_until(function() return weft.distance(weft.find(name), weft.find(stop)) < 2 end, 1200)
end

-- Keeps to the middle of a lift until it is at a stop, jumping over whatever comes.
function bot.ride(t, name, stop)
  local lift, jumping = weft.find(name), false
  t:wait_until(function()
    steer(t, lift.x)
    jumping = grounded() and threatened() or jumping and player().body.vy < 0
    if jumping then t:hold("jump") else t:release("jump") end
    return grounded() and weft.distance(lift, weft.find(stop)) < 2
  end, 1200)
end

function bot.pull(t, switch)
  bot.run(t, weft.find(switch).x)
  t:press("use")
  t:step(2)
  t:equal(weft.find(switch).enabled, false)
end

function bot.await_screen(t, name)
  t:wait_until(function()
    local screens = weft.screens()
    return screens[#screens] == "levels/" .. name .. ".json"
  end)
  t:step()
end

-- Goes down a menu, and presses the button there.
function bot.choose(t, downs)
  for _ = 1, downs do
    t:press("down")
    t:step(2)
  end
  t:press("jump")
  t:step(2)
end

return bot
