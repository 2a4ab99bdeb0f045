-- Follows the game's code as it runs: for the lines that run, and for those that write a field.
local link = require "love_protocol"
local objects = require "love_objects"
local stack = require "love_stack"

local trace = {
  places = {}, -- The fields whose writes are looked for,
  on_write = nil, -- and what is told of each: its number, both values, its line and its caller's.
}
local values, site, caller = {}, nil, nil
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

-- Whatever changed since the last event, the line that was running then wrote it.
local function look_for_writes()
  for number, place in ipairs(trace.places) do
    local old, new = values[number], place.read()
    if new ~= old and (new == new or old == old) then
      values[number], old_lines = new, 0
      trace.on_write(number - 1, old, new, site or "", caller or "", place.in_body and objects.stepped)
    end
  end
  objects.stepped = false
end

local on_event

-- The line of a write that only a sample saw is not known.
local function on_write_sample()
  look_for_writes()
  if old_lines == 0 then debug.sethook(on_event, "lr") end
end

function on_event(event)
  local running, calling = stack.at(event == "return" and 3 or 2)
  if running then
    look_for_writes()
    site, caller = running, calling
  end
  old_lines = old_lines + 1
  if old_lines == PATIENCE_FOR_WRITES then
    site, caller = nil, nil
    debug.sethook(on_write_sample, "", BETWEEN_SAMPLES)
  end
end

function trace.pause()
  debug.sethook()
  if trace.hooked then
    look_for_writes()
    jit.on()
  end
end

-- Compiled code calls no hooks, so in a run that may need them only the adapter's is compiled.
function trace.resume()
  if trace.hooked then jit.off() end
  for number, place in ipairs(trace.places) do values[number] = place.read() end
  old_lines = 0
  if #trace.places > 0 then
    debug.sethook(on_event, "lr")
  elseif seen then
    debug.sethook(on_line, "l")
  end
end

return trace
