-- Follows the game's code as it runs: for the lines that run, and for those that write a field.
local inspect = require "love_inspect"
local link = require "love_protocol"
local stack = require "love_stack"
local writes = require "love_writes"

local trace = { writes = false, inspects = false }
local site, caller
local seen -- While lines are being covered: those that have been reported.

function trace.cover(on)
  seen = on and {} or nil
end

local function is_new(line)
  if not line or seen[line] then return false end
  seen[line] = true
  link.send("ran ", line)
  return true
end

-- A frame that loads a level runs the same few lines millions of times, so after a while it is only
-- sampled, until something new turns up.
local PATIENCE, PATIENCE_FOR_WRITES, BETWEEN_SAMPLES = 30000, 100000, 2000
local old_lines, on_line = 0

local function on_sample()
  if is_new(stack.at(2)) then
    old_lines = 0
    debug.sethook(on_line, "l")
  end
end

function on_line()
  old_lines = is_new(stack.at(2)) and 0 or old_lines + 1
  if old_lines == PATIENCE then debug.sethook(on_sample, "", BETWEEN_SAMPLES) end
end

local function look_for_writes()
  if writes.look(site, caller) then old_lines = 0 end
end

local function events()
  return trace.inspects and "lrc" or "lr"
end

local on_event

-- The line of a write that only a sample saw is not known.
local function on_write_sample()
  look_for_writes()
  if old_lines == 0 then debug.sethook(on_event, events()) end
end

function on_event(event)
  if event == "call" then
    if inspect.room > 0 then inspect.on_event(event) end
    return
  end
  local running, calling = stack.at(event == "return" and 3 or 2)
  if running then
    look_for_writes()
    site, caller = running, calling
  end
  if trace.inspects and inspect.room > 0 then inspect.on_event(event) end
  old_lines = old_lines + 1
  if old_lines == PATIENCE_FOR_WRITES then
    site, caller = nil, nil
    debug.sethook(on_write_sample, "", BETWEEN_SAMPLES)
  end
end

function trace.pause()
  debug.sethook()
  if trace.hooked then jit.on() end
  if trace.writes then
    look_for_writes()
    writes.send()
  end
end

-- Compiled code calls no hooks, so in a run that may need them only the adapter's is compiled.
function trace.resume()
  if trace.hooked then jit.off() end
  old_lines = 0
  if trace.writes then
    writes.start_frame()
    inspect.start_frame()
    debug.sethook(on_event, events())
  elseif seen then
    debug.sethook(on_line, "l")
  end
end

return trace
