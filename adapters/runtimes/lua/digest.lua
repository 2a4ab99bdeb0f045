-- A number from 0 to 2^32 for a text. It is the same in every process and on every machine.
local bit = require "bit"

return function(text)
  local hash = 0
  for at = 1, #text do hash = bit.tobit(hash * 65599 + text:byte(at)) end
  return hash % 2 ^ 32
end
