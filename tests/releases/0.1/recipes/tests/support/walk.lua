-- Walks the player left or right, as far as `x`.
return function(t, x)
  local player = weft.find("player")
  local east = x > player.x
  t:hold(east and "right" or "left")
  t:wait_until(function() return (player.x >= x) == east end)
  t:release(east and "right" or "left")
end
