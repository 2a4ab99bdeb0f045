-- What retick has been told. Each field belongs to a holder, which lists it in `paths`; the fields
-- of a holder that a walk no longer meets are unset.
local link = require "love_protocol"
local names = require "love_names"

local sent = {}
local values, holders = {}, {} -- By path.
local met, met_before = {}, {}

function sent.meet(holder)
  met[holder] = true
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

function sent.end_walk()
  for holder in next, met_before do
    if not met[holder] then
      for _, path in ipairs(holder.paths) do sent.unset(holder, path) end
      if holder.size_path then sent.unset(holder, holder.size_path) end
      holder.fields = {}
    end
  end
  met, met_before = {}, met
end

return sent
