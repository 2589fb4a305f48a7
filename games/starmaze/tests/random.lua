local play_at_random = require "tests.support.monkey"

weft.scenario("two minutes of random input raise no error and leave no litter", function(t)
  t:step()
  for _ = 1, 12 do
    play_at_random(t, 600)
    t:check(weft.count() < 150, "entities pile up")
  end
  t:equal(t:tick(), 7201)
  t:played("bump.wav")
end)
