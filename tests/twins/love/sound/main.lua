-- Prints the same with and without the adapter, however slow the machine.
local function silence(seconds) return love.sound.newSoundData(8000 * seconds, 8000, 16, 1) end

local function await(condition)
  while not condition() do coroutine.yield() end
end

local function try_sources()
  local long, short = love.audio.newSource(silence(60)), love.audio.newSource(silence(0.05))
  print(long:getType(), long:getDuration(), long:getDuration "samples", long:getChannelCount(), long:isLooping())
  long:setVolume(0.3)
  long:setPitch(1.1)
  love.audio.setVolume(0.7)
  print(long:getVolume(), long:getPitch(), love.audio.getVolume(), long:getFreeBufferCount())
  print((pcall(long.setPitch, long, 0)), (pcall(long.seek, long, -1)), (pcall(long.queue, long, silence(1))))
  print(love.audio.play(long, short), love.audio.getActiveSourceCount() >= 1)
  await(function() return not short:isPlaying() end)
  print(short:tell(), long:isPlaying(), #love.audio.pause(), long:isPlaying())
  long:seek(30)
  local copy = long:clone()
  print(long:tell(), copy:tell(), copy:getVolume(), copy:getPitch(), copy:isLooping(), copy:isPlaying())
  long:stop()
  print(long:tell())
  local began = 0
  for _ = 1, 70 do began = began + (long:clone():play() and 1 or 0) end
  print(began < 70, love.audio.getActiveSourceCount())
  love.audio.stop()
end

local function try_a_queue()
  local stream = love.audio.newQueueableSource(8000, 16, 1, 2)
  print(stream:getType(), stream:getFreeBufferCount())
  print(stream:queue(silence(0.05)), stream:queue(silence(60)), stream:queue(silence(1)), stream:getFreeBufferCount())
  stream:play()
  await(function() return stream:getFreeBufferCount() > 0 end)
  print(stream:getFreeBufferCount(), stream:isPlaying())
  stream:stop()
  print(stream:getFreeBufferCount())
end

love.update = coroutine.wrap(function()
  try_sources()
  try_a_queue()
  print "done"
  love.event.quit()
  await(function() end)
end)
