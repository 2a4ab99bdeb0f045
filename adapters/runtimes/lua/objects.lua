-- The fields of an engine's own objects, which keep inside the engine what other games keep in tables.
local objects = { stepped = false } -- A physics world has been stepped since this was last cleared.

-- By metatable. A kind has `fields(object)`, `set(object, name, value)`, and `is_solved` if physics moves it.
local kinds = {}

function objects.define(metatable, kind)
  kinds[metatable] = kind
end

function objects.kind_of(object)
  return type(object) == "userdata" and kinds[debug.getmetatable(object)] or nil
end

-- By name; or nil if it has none.
function objects.fields(object)
  local kind = objects.kind_of(object)
  return kind and kind.fields(object)
end

return objects
