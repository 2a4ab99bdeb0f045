-- A puck slides to a stop, at much the same place under every frame rate.
local puck = { x = 20, speed = 700 }

function love.update(dt)
  puck.speed = puck.speed * 0.98 ^ (60 * dt)
  puck.x = puck.x + puck.speed * dt
end

function love.draw()
  love.graphics.circle("fill", puck.x, 300, 12)
end
