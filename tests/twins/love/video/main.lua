-- Prints the same with and without the adapter, however slow the machine. film.ogv is a second of grey, with silence.
local function await(condition)
  while not condition() do coroutine.yield() end
end

local function try(settings)
  local video = love.graphics.newVideo("film.ogv", settings)
  print(video:getWidth(), video:getSource() ~= nil, video:isPlaying(), video:tell())
  video:seek(0.25)
  print(("%.2f"):format(video:tell()))
  video:play()
  await(function() return video:tell() > 0.25 or not video:isPlaying() end)
  love.graphics.draw(video)
  await(function() return not video:isPlaying() end)
  video:pause()
  video:rewind()
  print(video:tell(), video:isPlaying())
end

love.update = coroutine.wrap(function()
  try { audio = false }
  try { audio = true }
  print "done"
  love.event.quit()
  await(function() end)
end)
