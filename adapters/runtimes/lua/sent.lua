-- What retick has been told. Each field belongs to a holder, which lists it in `paths`; the fields
-- of a holder that a walk no longer meets are unset.
local names = require "runtimes.lua.names"
local link = require "runtimes.lua.protocol"

local sent = { walk = 1 } -- The number of the walk that is under way.
local values, holders = {}, {} -- By path.
-- The holders that have been met, and not missed since, and the last walk to meet each. A mark in the holders
-- themselves would make a fork copy every page that they lie in.
local live, walks = {}, {}

function sent.meet(holder)
  if not holder.position then
    holder.position = #live + 1
    live[holder.position] = holder
  end
  walks[holder.position] = sent.walk
end

function sent.is_met(holder)
  return walks[holder.position] == sent.walk
end

function sent.set(holder, path, value)
  local old = values[path]
  values[path], holders[path] = value, holder
  if value ~= old and (value == value or old == old) and names.wanted(path) then
    link.send("set ", path, "\t", names.spell(value))
  end
end

function sent.unset(holder, path)
  if holders[path] ~= holder then return end
  values[path], holders[path] = nil, nil
  link.send("unset ", path)
end

function sent.holder_of(path)
  return holders[path]
end

-- `forget` gets each holder that was missed.
function sent.end_walk(forget)
  for index = #live, 1, -1 do
    if walks[index] ~= sent.walk then
      local holder, last = live[index], #live
      for _, path in ipairs(holder.paths) do sent.unset(holder, path) end
      if holder.size_path then sent.unset(holder, holder.size_path) end
      forget(holder)
      live[index], walks[index], live[last].position = live[last], walks[last], index
      live[last], walks[last] = nil, nil
    end
  end
  sent.walk = sent.walk + 1
end

return sent
