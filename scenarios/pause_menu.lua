-- Two clocks. The world rides on ticks, so a pause stops it and a kill cam slows it to a quarter.
-- The menu must fade while the world stands still, so it uses unscaledDt.
scenario { duration = 4, input = { { at = 0.5, press = "Escape" }, { at = 1.5, press = "Escape" } } }

local TARGET, FADE_SECONDS = 450, 0.25

system "arrow" {
  state = { x = 0, hit = false },
  updateFixed = function(self, dt)
    local arrow = self.state
    if arrow.hit then return end
    arrow.x = math.min(TARGET, arrow.x + 300 * dt)
    arrow.hit = arrow.x == TARGET
    Time.scale = arrow.x > TARGET - 60 and not arrow.hit and 0.25 or 1
  end,
}

system "menu" {
  updateWhilePaused = true,
  view = { opacity = 0 },
  onAttach = function()
    Input.on("keydown", function(key)
      if key.code == "Escape" and not key.repeated then Time.paused = not Time.paused end
    end)
  end,
  update = function(self)
    local step = (Time.paused and 1 or -1) * Time.unscaledDt / FADE_SECONDS
    self.view.opacity = math.max(0, math.min(1, self.view.opacity + step))
  end,
}
