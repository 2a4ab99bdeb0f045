-- A fork has none of its original's threads.
local branches = require "runtimes.lua.branches"

local threads = {}

function threads.install()
  local new_thread = love.thread and love.thread.newThread
  if not new_thread then return end
  function love.thread.newThread(...)
    branches.possible = false
    return new_thread(...)
  end
end

return threads
