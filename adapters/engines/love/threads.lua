-- The game's threads run as they are, in real time.
local branches = require "runtimes.lua.branches"
local audio = require "engines.love.audio"

local threads = {}

local function adopted(message)
  if type(message) ~= "table" then return audio.adopt(message) end
  for key, value in pairs(message) do message[key] = adopted(value) end
  return message
end

function threads.install(module)
  local new_thread, Channel = module.newThread, debug.getregistry().Channel
  function module.newThread(...)
    branches.possible = false -- A fork has none of its original's threads.
    audio.expect_threads()
    return new_thread(...)
  end
  for _, name in ipairs { "pop", "peek", "demand" } do
    local take = Channel[name]
    Channel[name] = function(...) return adopted(take(...)) end
  end
end

return threads
