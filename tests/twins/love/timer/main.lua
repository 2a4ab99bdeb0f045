-- Prints the same with and without the adapter, however slow the machine.
local first, frames

function love.update(dt)
  local average, fps = love.timer.getAverageDelta(), love.timer.getFPS()
  assert(dt == love.timer.getDelta())
  if love.timer.getTime() < 0.99 then return assert(average == 0 and fps == 0) end
  if average == 0 then return end
  first, frames = first or average, (frames or 0) + 1
  if frames == 1 then return love.timer.sleep(0.05) end
  if frames < 3 then return end
  print("a long frame leaves the average", average == first, fps == math.floor(1 / average + 0.5))
  print "done"
  love.event.quit()
end
