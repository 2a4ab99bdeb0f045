-- Follows the game's code as it runs: for the lines that run, and for those that write a field.
local inspect = require "runtimes.lua.inspect"
local probes = require "runtimes.lua.probes"
local link = require "runtimes.lua.protocol"
local stack = require "runtimes.lua.stack"
local writes = require "runtimes.lua.writes"

local trace = { inspects = false }
local seen -- While lines are being covered: those that have been reported.
local watching, is_looking = false, false -- Writes are looked for in each frame, and at this moment.
local is_armed_rightly = true
local may_be_compiled = false -- Some of the game's code has run with the compiler on.
local is_interpreted = false

local function wants_line(probe)
  return seen and not seen[probe.site] or watching and writes.depends_on_locals_of(probe.fn.site)
end

local function arm(fn)
  for _, probe in ipairs(fn.lines) do probes.arm(probe, wants_line(probe)) end
  for _, probe in ipairs(fn.stores) do probes.arm(probe, watching and writes.expect(probe.site, probe.key)) end
end

-- A line's probe that is no longer wanted is disarmed when it next fires.
function trace.cover(on)
  seen, is_armed_rightly = on and {} or nil, is_armed_rightly and not on
end

-- See writes.watch. With no fields, it stops.
function trace.watch(fields, describe)
  watching, is_armed_rightly = fields ~= nil, false
  writes.watch(fields or {}, describe)
end

local function on_event(event)
  inspect.on_event(event)
  if inspect.room == 0 then debug.sethook() end
end

local function hook()
  if is_looking and trace.inspects and inspect.room > 0 then debug.sethook(on_event, "lrc") end
end

-- The adapter's own lines need no inspecting.
local function unhooked(look, ...)
  if not trace.inspects then return look(...) end
  debug.sethook()
  look(...)
  hook()
end

local function on_line(site, caller)
  if seen and not seen[site] then
    seen[site] = true
    link.send("ran ", site)
  end
  for _, probe in ipairs(probes.of_line[site] or {}) do probes.arm(probe, wants_line(probe)) end
  local first = is_looking and probes.of_line[site]
  if first and writes.depends_on_locals_of(first[1].fn.site) then unhooked(writes.before_line, site, caller) end
end

local function on_store(site, caller)
  if is_looking then unhooked(writes.after_store, site, caller) end
end

local function after_call(in_objects, ...)
  local site, caller = stack.innermost_call():match "([^\t]*)\t?(.*)"
  unhooked(writes.after_call, site, caller, in_objects)
  return ...
end

-- For functions that write with no store in the game's code: to a table, or else inside the engine's objects.
function trace.watch_calls(owner, patterns, in_objects)
  for name, real in pairs(trace.is_installed and owner or {}) do
    for pattern in patterns:gmatch "%S+" do
      if name:find(pattern) then
        owner[name] = function(...)
          if is_looking and (in_objects or probes.tables[...]) then return after_call(in_objects, real(...)) end
          return real(...)
        end
      end
    end
  end
end

-- Call it before any of the game's code is loaded.
function trace.install()
  trace.is_installed = true
  probes.install(arm, on_line, on_store)
  trace.watch_calls(table, "^insert$ ^remove$ ^sort$ ^move$")
  trace.watch_calls(_G, "^rawset$")
end

function trace.pause()
  debug.sethook()
  if is_interpreted then jit.on() end
  if is_looking then writes.end_frame() end
  is_looking = false
end

-- Compiled code would miss a probe that is armed later. So from the first such, only the adapter's is compiled.
local function arm_all()
  if may_be_compiled and not is_interpreted then
    jit.flush()
    is_interpreted = true
  end
  for _, fn in ipairs(probes.functions) do arm(fn) end
end

function trace.resume()
  if not is_armed_rightly then arm_all() end
  is_armed_rightly, may_be_compiled = true, true
  if watching then
    writes.start_frame()
    inspect.start_frame()
  end
  if is_interpreted then jit.off() end
  is_looking = watching
  hook()
end

return trace
