-- LÖVE takes screenshots as it presents a frame, which a replay never does.
local link = require "runtimes.lua.protocol"
local pixels = require "engines.love.pixels"
local stand_ins = require "engines.love.stand_ins"

local screenshots = {}
local takers = {} -- Functions, files' names and channels.

function screenshots.are_awaited()
  return takers[1] ~= nil
end

function screenshots.install(graphics)
  if link.playing then return end
  function graphics.captureScreenshot(taker)
    if type(taker) ~= "string" and not stand_ins.is(taker, "Channel") then stand_ins.expect("function", taker) end
    takers[#takers + 1] = taker
  end
end

function screenshots.take()
  while takers[1] do
    local taker, image = table.remove(takers, 1), pixels.image_data()
    if type(taker) == "string" then
      image:encode(taker:match "[^.]*$":lower(), taker)
    elseif type(taker) == "function" then
      taker(image)
    else
      taker:push(image)
    end
  end
end

return screenshots
