-- The numbers that the game's functions are given, and those that its lines put in variables.
local names = require "love_names"
local roots = require "love_roots"
local stack = require "love_stack"
local writes = require "love_writes"

local inspect = { room = 0 }
local MOST_LINES = 20000 -- In a frame.
local AXES = { "x", "y", "z" }
local LEVEL = 4 -- Of the game's function, from one that `on_event` calls within the hook.
local stacks -- By coroutine, then by depth: a call's function, its line and caller, and its numbers then.
local upvalues -- The last value of each, by its id. Functions share them.

function inspect.start_frame()
  inspect.room, stacks, upvalues = MOST_LINES, {}, {}
end

local function put(numbers, name, value)
  if not numbers[name] then numbers[#numbers + 1] = name end
  numbers[name] = value
end

-- The number itself, or the components of a vector or a pair.
local function add(numbers, name, value)
  if type(value) == "number" then return put(numbers, name, value) end
  if type(value) ~= "table" or name == "self" then return end
  local is_pair = rawget(value, "x") == nil and rawget(value, 4) == nil
  for index, axis in ipairs(AXES) do
    local part = rawget(value, is_pair and index or axis)
    if type(part) ~= "number" or type(rawget(value, is_pair and 2 or "y")) ~= "number" then return end
    put(numbers, name .. "." .. axis, part)
  end
end

-- Their names in order, and the value of each by its name.
local function numbers_in_locals()
  local numbers = {}
  for index = 1, math.huge do
    local name, value = debug.getlocal(LEVEL, index)
    if not name then return numbers end
    if name:byte() ~= ("("):byte() then add(numbers, name, value) end
  end
end

local function send(word, call, name, value)
  if inspect.room == 0 then return end
  inspect.room = inspect.room - 1
  writes.say(("%s %s\t%s\t%s\t%s"):format(word, call.site, call.caller or "", name, names.spell(value)))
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

-- The hook must call it directly.
function inspect.on_event(event)
  local fn = debug.getinfo(LEVEL - 1, "f").func
  if not roots.file_name(fn) then return end
  local thread, site, caller, depth = coroutine.running() or stacks, stack.whole_at(LEVEL - 1)
  stacks[thread] = stacks[thread] or {}
  local call, numbers = stacks[thread][depth], numbers_in_locals()
  local is_running = event ~= "call" and call and call.fn == fn
  if not is_running then call = { fn = fn, caller = caller } end
  if event == "call" then
    local info = debug.getinfo(fn, "S")
    call.site = roots.paths[info.source] .. ":" .. info.linedefined
  end
  for _, name in ipairs(call.site and numbers or {}) do
    if not is_running or call.numbers[name] ~= numbers[name] then
      send(is_running and "held" or "given", call, name, numbers[name])
    end
  end
  look_at_upvalues(call, is_running)
  call.site, call.numbers = site or call.site, numbers
  stacks[thread][depth] = event ~= "return" and call.site and call or nil
end

return inspect
