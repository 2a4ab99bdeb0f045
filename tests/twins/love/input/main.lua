-- Prints what a player does, until Escape.
io.stdout:setvbuf "line"

function love.keypressed(key, scancode, repeated)
  if key ~= "escape" then return print("key", key, scancode, repeated) end
  print("held", love.keyboard.isDown("a", "left"), love.keyboard.isScancodeDown "w", (pcall(love.keyboard.isDown, "A")))
  print "done"
  love.event.quit()
end

function love.textinput(text) print("text", text) end
function love.mousepressed(x, y, button, touch) print("down", x, y, button, touch) end
function love.mousereleased(x, y, button) print("up", x, y, button) end
function love.wheelmoved(x, y) print("wheel", x, y) end

function love.update()
  print "ready"
  love.update = nil
end
