-- Prints the pixels that a game reads back, and the calls that LÖVE refuses.
local graphics = love.graphics
local canvas, frame = graphics.newCanvas(8, 8), 0
local image = graphics.newImage(love.image.newImageData(2, 2))
love.window.setMode(900, 40)

local function try_a_canvas()
  canvas:renderTo(function()
    graphics.clear(0, 0, 1)
    graphics.setColor(1, 0, 0)
    graphics.rectangle("fill", 0, 0, 4, 8)
    print("present", (pcall(graphics.present)))
  end)
  local pixels = canvas:newImageData()
  print(pixels:getPixel(1, 1))
  print(pixels:getPixel(6, 1))
end

local function try_wrong_calls()
  print((pcall(graphics.draw)), (pcall(graphics.draw, image, nil, 1, 1)), (pcall(graphics.draw, image)))
  print((pcall(graphics.print)), (pcall(graphics.printf, "a", 1, 1)), (pcall(graphics.print, 5, "1", "2")))
  print((pcall(graphics.rectangle, "solid", 1, 1, 1, 1)), (pcall(graphics.circle, "fill", 1, nil, 1)))
  print((pcall(graphics.rectangle, "fill", "1", 1, 1, 1)), (pcall(graphics.line)), (pcall(graphics.stencil)))
  graphics.stencil(function() print "stencil" end)
end

function love.update()
  frame = frame + 1
  if frame == 3 then
    try_a_canvas()
    try_wrong_calls()
    graphics.captureScreenshot "shot.png"
    graphics.captureScreenshot(function(shot)
      print(frame, shot:getWidth(), shot:getPixel(890, 2))
      print(shot:getPixel(890, 30))
    end)
  elseif frame == 4 then
    print(love.image.newImageData "shot.png":getHeight())
    print "done"
    love.event.quit()
  end
end

function love.draw()
  graphics.setColor(0, 1, 0)
  graphics.rectangle("fill", 880, 0, 20, 10)
end
