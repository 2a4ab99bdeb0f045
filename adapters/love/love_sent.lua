-- What retick has been told. Each field belongs to a holder, which lists it in `paths`; the fields
-- of a holder that a walk no longer meets are unset.
local link = require "love_protocol"
local names = require "love_names"

local sent = { walk = 1 } -- The number of the walk that is under way.
local values, holders = {}, {} -- By path.
local live = {} -- The holders that have been met, and not missed since.

function sent.meet(holder)
  if not holder.walk then live[#live + 1] = holder end
  holder.walk = sent.walk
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
    local holder = live[index]
    if holder.walk ~= sent.walk then
      for _, path in ipairs(holder.paths) do sent.unset(holder, path) end
      if holder.size_path then sent.unset(holder, holder.size_path) end
      forget(holder)
      live[index] = live[#live]
      live[#live] = nil
    end
  end
  sent.walk = sent.walk + 1
end

return sent
