-- The order of `pairs` changes with each process, and a game may lay out a list by it. So for a
-- golden's picture, `pairs` is sorted from the start of a frame's drawing until it is presented.
local sorted_pairs = require "runtimes.lua.sorted_pairs"
local picture = require "engines.love.picture"

local draw_order = {}
local is_drawing = false

local function turn_at(name, state)
  local real = love.graphics[name]
  love.graphics[name] = function(...)
    is_drawing = state
    return real(...)
  end
end

local function number_of(text)
  local number = tonumber(text)
  return number == number and number or 0
end

local function turn_of(lines, first, last)
  local turn, kinds, calls = { left = 0, top = 0 }, {}, {}
  for at = last, first, -1 do
    turn[at - first + 1] = lines[at]
    local call, what, left, top = lines[at]:match "\t(([^\t]*)\t[^\t]*\t(%S+) (%S+)[^\t]*)"
    if call then
      kinds[#kinds + 1], calls[#calls + 1] = what, call
      turn.left, turn.top = number_of(left), number_of(top)
    end
  end
  turn.kinds, turn.calls = table.concat(kinds, "\t"), table.concat(calls, "\t")
  return turn
end

local function precedes(a, b)
  if a.kinds ~= b.kinds then return a.kinds < b.kinds end
  if a.left ~= b.left then return a.left < b.left end
  if a.top ~= b.top then return a.top < b.top end
  return a.calls < b.calls
end

-- `ends` has the count of lines before each turn of a loop, and after the last.
local function sort_turns(lines, ends)
  local turns, at = {}, ends[1]
  for index = 2, #ends do
    if ends[index] > ends[index - 1] then turns[#turns + 1] = turn_of(lines, ends[index - 1] + 1, ends[index]) end
  end
  table.sort(turns, precedes)
  for _, turn in ipairs(turns) do
    for _, line in ipairs(turn) do
      at = at + 1
      lines[at] = line
    end
  end
end

-- The sort goes by names and fields, which a refactor changes. So what the turns drew is put in an order of its own.
local function drawing_pairs(owner)
  local step, lines, ends = sorted_pairs(owner), picture.lines(), {}
  return function()
    local key, value = step()
    if type(key) ~= "number" then ends[#ends + 1] = #lines end
    if key ~= nil then return key, value end
    if #lines > ends[1] then sort_turns(lines, ends) end
    ends = {}
  end, owner, nil
end

function draw_order.install()
  turn_at("origin", true)
  turn_at("present", false)
  rawset(_G, "pairs", function(owner)
    if is_drawing and type(owner) == "table" then return drawing_pairs(owner) end
    return pairs(owner)
  end)
end

return draw_order
