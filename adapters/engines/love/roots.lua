-- LÖVE's callbacks, and whatever else the game keeps in `love` and its modules.
local link = require "runtimes.lua.protocol"
local runtime = require "runtimes.lua.roots"

local roots = {}
local main_loop -- The function that love.run returned.

local function copy_of(module)
  local copy = {}
  for name, value in next, module do
    if type(name) == "string" then copy[name] = value end
  end
  return copy
end

function roots.install()
  function runtime.in_engine()
    local found = { ["love.mainLoop"] = main_loop }
    for name, value in next, love do
      if type(name) == "string" and name:sub(1, 1) ~= "_" and name ~= "arg" then found["love." .. name] = value end
    end
    for _, name in ipairs { "keyboard", "mouse" } do found["love." .. name] = love[name] and copy_of(love[name]) end
    return found
  end
end

-- LÖVE would start over with a new Lua state, and so with a new adapter.
local function end_at_restart(status, ...)
  if status ~= "restart" then return status, ... end
  link.note "the game restarted itself, which ends a run"
  link.flush()
  link.exit(0)
end

function roots.follow_main_loop()
  local run = love.run
  function love.run()
    main_loop = run()
    return main_loop and function() return end_at_restart(main_loop()) end
  end
end

return roots
