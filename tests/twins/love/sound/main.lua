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
  print(stream:getFreeBufferCount(), (pcall(stream.setLooping, stream, true)))
  local data = silence(1)
  stream = love.audio.newQueueableSource(8000, 16, 1)
  print(stream:queue(data:getPointer(), 0, 4000, 8000, 16, 1), stream:getDuration())
end

local function fails(...) return not pcall(...) end

local function try_pauses()
  local sound = love.audio.newSource(silence(60))
  sound:seek(10)
  sound:stop()
  print(sound:tell(), sound:play())
  sound:pause()
  print(love.audio.getActiveSourceCount(), #love.audio.pause())
  love.audio.stop()
  print(sound:tell(), love.audio.getActiveSourceCount(), fails(love.audio.play, nil), fails(sound.tell, sound, "bars"))
end

local function try_settings()
  local mono, stereo = love.audio.newSource(silence(1)), love.audio.newSource(love.sound.newSoundData(8, 8000, 16, 2))
  print(mono:getCone())
  print(mono:isRelative(), mono:getRolloff(), mono:getAirAbsorption(), mono:getAttenuationDistances())
  mono:setPosition(1.1, 2)
  love.audio.setVelocity(3, 4)
  print(mono:getPosition())
  print(love.audio.getDistanceModel(), love.audio.getDopplerScale(), love.audio.getVelocity())
  print(fails(stereo.setPosition, stereo, 1, 2), fails(mono.setVolume, mono), fails(mono.setLooping, mono))
  print(fails(love.audio.setDistanceModel, "far"), tostring(mono):match "^Source: 0x%x+$" ~= nil, mono:release())
end

local function try_effects()
  local sound = love.audio.newSource(silence(1))
  print(love.audio.isEffectsSupported(), sound:setEffect "cave", sound:getFilter())
  print(love.audio.setEffect("cave", { type = "reverb", gain = 0.3 }), love.audio.getEffect "cave".gain)
  print(sound:setEffect "cave", sound:getActiveEffects()[1], sound:getEffect "cave")
  print(sound:setFilter { type = "lowpass", highgain = 0.1 }, sound:clone():getFilter().highgain)
  print(sound:setEffect("cave", false), sound:getEffect "cave", love.audio.getActiveEffects()[1])
  print(love.audio.setEffect("cave", false), love.audio.setEffect "cave", fails(love.audio.setEffect, "a", {}))
end

love.update = coroutine.wrap(function()
  try_sources()
  try_a_queue()
  try_pauses()
  try_settings()
  try_effects()
  print "done"
  love.event.quit()
  await(function() end)
end)
