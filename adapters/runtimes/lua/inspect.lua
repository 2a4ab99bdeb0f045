-- The numbers that the game's functions are given, and those that its lines put in variables.
local sources = require "runtimes.lua.sources"
local stack = require "runtimes.lua.stack"
local writes = require "runtimes.lua.writes"

local inspect = { room = 0 }
local MOST_LINES = 20000 -- In a frame.
local LEVEL = 4 -- Of the game's function, from one that `on_event` calls within the hook.
local PARENTHESIS = ("("):byte() -- Starts the name of what is no variable.
-- By coroutine, then by depth: a call's function, its line and caller, and the names and numbers of its locals then.
local stacks
local latest -- The call whose line was the last event.
local upvalues -- The last value of each, by its id. Functions share them.

function inspect.start_frame()
  inspect.room, stacks, upvalues, latest = MOST_LINES, {}, {}, nil
end

local function send(word, call, name, value)
  if inspect.room == 0 or not call.site then return end
  inspect.room = inspect.room - 1
  writes.say(("%s %s\t%s\t%s\t%.17g"):format(word, call.site, call.caller or "", name, value))
end

-- The components of a vector or a pair.
local function parts_of(value)
  local x, y, z = rawget(value, "x"), rawget(value, "y"), rawget(value, "z")
  if x == nil and rawget(value, 4) == nil then x, y, z = rawget(value, 1), rawget(value, 2), rawget(value, 3) end
  if type(x) == "number" and type(y) == "number" then return x, y, type(z) == "number" and z or nil end
end

local function look_at_locals(call, word)
  local names, numbers, xs, ys, zs = call.names, call.numbers, call.xs, call.ys, call.zs
  for index = 1, math.huge do
    local name, value = debug.getlocal(LEVEL, index)
    if not name or name == "(*temporary)" then
      for gone = #names, index, -1 do names[gone] = nil end
      return
    end
    local is_new, kind = name ~= names[index], type(value)
    local number = kind == "number" and name:byte() ~= PARENTHESIS and value
    if number and (is_new or number ~= numbers[index]) then send(word, call, name, number) end
    local x, y, z
    if kind == "table" and name ~= "self" and name:byte() ~= PARENTHESIS then x, y, z = parts_of(value) end
    if x and (is_new or x ~= xs[index]) then send(word, call, name .. ".x", x) end
    if y and (is_new or y ~= ys[index]) then send(word, call, name .. ".y", y) end
    if z and (is_new or z ~= zs[index]) then send(word, call, name .. ".z", z) end
    names[index], numbers[index] = name, number
    if x or xs[index] then xs[index], ys[index], zs[index] = x, y, z end
  end
end

local function look_at_upvalues(call, is_running)
  for index = 1, math.huge do
    local name, value = debug.getupvalue(call.fn, index)
    if not name then return end
    if type(value) == "number" then
      local id = debug.upvalueid(call.fn, index)
      if is_running and upvalues[id] ~= value then send("held", call, name, value) end
      upvalues[id] = value
    end
  end
end

-- The hook must call it directly. It asks for the function as seldom as it can, since that makes garbage.
function inspect.on_event(event)
  local site, caller = stack.at(LEVEL - 1)
  if event == "line" and latest and site and caller == latest.caller then -- The stack is as it was.
    look_at_locals(latest, "held")
    look_at_upvalues(latest, true)
    latest.site = site
    return
  end
  latest = nil
  if not site then return end
  local fn, thread, depth = debug.getinfo(LEVEL - 1, "f").func, coroutine.running() or stacks, stack.depth()
  stacks[thread] = stacks[thread] or {}
  local call = stacks[thread][depth]
  local is_running = event ~= "call" and call and call.fn == fn
  if not is_running then call = { fn = fn, caller = caller, names = {}, numbers = {}, xs = {}, ys = {}, zs = {} } end
  if event == "call" then
    local info = debug.getinfo(fn, "S")
    call.site = sources.paths[info.source] .. ":" .. info.linedefined
  end
  look_at_locals(call, is_running and "held" or "given")
  look_at_upvalues(call, is_running)
  call.site = site
  stacks[thread][depth] = event ~= "return" and call or nil
  latest = event == "line" and stacks[thread][depth]
end

return inspect
