-- A pause, then slow motion, reach a timer, a tween, a body, an emitter and an animator at once,
-- since all of them ride on ticks. The wall timer runs on regardless.
scenario {
  duration = 4,
  input = { { at = 1, press = "Escape" }, { at = 2, press = "Escape" } },
  tolerance = { ["hud.view.seconds"] = 1 }, -- a wall timer fires between frames, so a little late
}

local cart = spawn("cart", {
  Transform = {},
  Body = { vx = 60 },
  Emitter = { rate = 10, life = 0.5, speed = 20 },
  Sprite = {},
  SpriteAnimator = { clip = "clips/walk.esanim" },
})

system "world" {
  state = { gate = 0, beats = 0 },
  onAttach = function(self)
    local world = self.state
    every(0.25, function() world.beats = world.beats + 1 end)
    animate(world, { gate = 240 }, { duration = 4 })
    Input.on("keydown", function() Time.paused, Time.scale = not Time.paused, 0.25 end)
  end,
  onFinish = function(self)
    expect(math.abs(cart.Transform.x - self.state.gate) < 1e-9, "the body and the tween parted")
    expect(self.state.beats == Time.tick // 15, "the game timer lost its beat")
  end,
}

system "hud" {
  view = { seconds = 0 },
  onAttach = function(self)
    setInterval(function() self.view.seconds = self.view.seconds + 1 end, 1000)
  end,
}
