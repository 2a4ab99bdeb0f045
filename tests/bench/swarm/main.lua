-- A right game with a title screen, a ship, and 300 motes that dice steer. swarm.sh adds `extras`: the
-- gauges, some of which are faulty, and the tiles, which stand still.
local extras = require "extras"

local playing, ship, motes, shots = false, { x = 400 }, {}, {}

local function launch(mote)
  mote.x, mote.y = love.math.random(0, 800), love.math.random(0, 300)
  mote.vx, mote.vy = love.math.random(-90, 90), love.math.random(20, 120)
  return mote
end

for i = 1, 300 do motes[i] = launch {} end

function love.keypressed(key)
  if key == "return" then
    playing = true
  elseif key == "space" and playing then
    shots[#shots + 1] = { x = ship.x, y = 560 }
  end
end

function love.update(dt)
  if not playing then return end
  if love.keyboard.isDown "left" then ship.x = ship.x - 200 * dt end
  if love.keyboard.isDown "right" then ship.x = ship.x + 200 * dt end
  for _, mote in ipairs(motes) do
    mote.x = mote.x + mote.vx * dt
    mote.y = mote.y + mote.vy * dt
    if mote.y > 600 then launch(mote) end
  end
  for i = #shots, 1, -1 do
    shots[i].y = shots[i].y - 400 * dt
    if shots[i].y < 0 then table.remove(shots, i) end
  end
  extras.update(dt)
end

function love.draw()
  if not playing then return love.graphics.print("Press Enter", 360, 290) end
  love.graphics.rectangle("fill", ship.x, 570, 30, 10)
  for _, mote in ipairs(motes) do love.graphics.rectangle("fill", mote.x, mote.y, 3, 3) end
  for _, shot in ipairs(shots) do love.graphics.rectangle("fill", shot.x, shot.y, 2, 8) end
  for row = 1, 20 do love.graphics.rectangle("fill", extras.gauges[string.char(96 + row)], 12 * row, 8, 8) end
end
