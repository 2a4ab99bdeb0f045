-- The shape to copy: all the rules run in ticks, so every pacing gives the same state, bit for bit,
-- even a captured log with hitches. Only the camera follows the frame.
scenario {
  runs = { 60, 30, "traces/glxgears.csv" },
  input = {
    { tick = 10, keydown = "ArrowRight" },
    { tick = 50, press = "Space" },
    { tick = 130, press = "Space" },
    { tick = 260, keyup = "ArrowRight" },
  },
  tolerance = { ["camera.view.x"] = 6 }, -- smoothing towards a moving target is never exact
}

local RUN, JUMP, GRAVITY = 180, 560, 1500
local LEDGES = { { left = 170, right = 400, top = 60 }, { left = 440, right = 620, top = 130 } }

local function groundBelow(x, y)
  local ground = 0
  for _, ledge in ipairs(LEDGES) do
    if x >= ledge.left and x <= ledge.right and y >= ledge.top then ground = ledge.top end
  end
  return ground
end

local player = system "player" {
  state = { x = 0, y = 0, vy = 0, grounded = true, bestLedge = 0 },
  updateFixed = function(self, dt)
    local p = self.state
    if Input.down("ArrowRight") then p.x = p.x + RUN * dt end
    if Input.pressed("Space") and p.grounded then p.vy = JUMP end

    local ground = groundBelow(p.x, p.y)
    p.vy = p.vy - GRAVITY * dt
    p.y = math.max(ground, p.y + p.vy * dt)
    p.grounded = p.y == ground
    if p.grounded then p.vy, p.bestLedge = 0, math.max(p.bestLedge, ground) end
  end,
}

system "camera" {
  view = { x = 0 },
  update = function(self, dt)
    self.view.x = self.view.x + (player.state.x - self.view.x) * (1 - math.exp(-5 * dt))
  end,
}
