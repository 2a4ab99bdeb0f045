-- `pairs`, in an order that is the same in every process.
local RANKS = { number = 1, string = 2 }

local function precedes(a, b)
  if type(a) == type(b) then return a < b end
  return RANKS[type(a)] < RANKS[type(b)]
end

-- Keys that are objects go by what they hold. The terms are whole, so their order cannot round the sum.
local function weight_of(value, is_member)
  local weight = 0
  if type(value) == "number" and math.abs(value) < 2 ^ 30 then
    weight = math.floor(value * 1024)
  elseif type(value) == "string" then
    for at = 1, math.min(#value, 16) do weight = (weight * 31 + value:byte(at)) % 2 ^ 30 end
  elseif type(value) == "table" and not is_member then
    for key, member in next, value do
      weight = weight + (weight_of(key, true) % 61 + 1) * weight_of(member, true)
    end
  end
  return weight
end

return function(owner)
  local keys, others, at = {}, {}, 0
  for key in next, owner do table.insert(RANKS[type(key)] and keys or others, key) end
  table.sort(keys, precedes)
  local weights = {}
  for _, key in ipairs(others) do weights[key] = weight_of(key) + weight_of(rawget(owner, key)) end
  table.sort(others, function(a, b) return weights[a] < weights[b] end)
  for _, key in ipairs(others) do keys[#keys + 1] = key end
  return function()
    repeat at = at + 1 until keys[at] == nil or rawget(owner, keys[at]) ~= nil
    if keys[at] ~= nil then return keys[at], rawget(owner, keys[at]) end
  end, owner, nil
end
