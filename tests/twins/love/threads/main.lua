-- Prints what a loader's thread sends, and what the game can learn of its files.
local channel = love.thread.newChannel()
love.thread.newThread [[
  require "love.sound"
  require "love.audio"
  local channel = ...
  channel:push { sound = love.audio.newSource(love.sound.newSoundData(80000, 8000, 16, 1)), name = "hum" }
]]:start(channel)

local message = channel:demand()
local sound = message.sound
print(message.name, sound:getType(), sound:getDuration(), sound:getDuration "samples", sound:getChannelCount())
print(love.audio.play(sound), sound:isPlaying(), channel:pop(), channel:peek(), channel:demand(0))
print(love.filesystem.getRealDirectory "main.lua" == love.filesystem.getSource(), love.filesystem.getIdentity())
print(love.filesystem.getInfo "links", love.filesystem.getInfo "start.lua", (love.filesystem.getRealDirectory "none"))
print "done"
love.event.quit()
