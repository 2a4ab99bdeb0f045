-- The objects that a walk meets, in order, and how it came to each. An object keeps its id for as long as every walk
-- meets it. What is known of it lies in columns, so that a fork that passes over it touches few pages.
local graph = {
  objects = {},
  paths = {},
  namers = {}, -- The id of the table that gave it its path, or false.
  keys = {}, -- Its key there, if it is found by that.
  edges = {}, -- Of a table: the ids of the objects that it leads to; or false, if those must be found anew.
  queue = {}, -- The ids, as this walk has met them.
  queued = 0,
}
local objects, paths, namers, keys, edges = graph.objects, graph.paths, graph.namers, graph.keys, graph.edges
local ids, free_ids, highest_id = {}, {}, 0
local turns, first_turn = {}, 0 -- Each id's place in the queue, counted on from walk to walk.
local last_queue, last_queued = {}, 0

function graph.start_walk()
  first_turn, last_queued, graph.queued = first_turn + graph.queued, graph.queued, 0
  graph.queue, last_queue = last_queue, graph.queue
end

-- Where an id is in this walk's queue, or 0 and less if it has not been met.
local function place_of(id)
  return turns[id] - first_turn
end
graph.place_of = place_of

function graph.is_met(object)
  return ids[object] ~= nil and place_of(ids[object]) > 0
end

local function enqueue(id)
  local place = graph.queued + 1
  graph.queued, graph.queue[place], turns[id] = place, id, first_turn + place
end

-- Returns its id, and whether this is the first time in this walk.
function graph.meet(object, path, namer, key)
  local id = ids[object]
  if id and place_of(id) > 0 then return id, false end
  if not id then
    id = table.remove(free_ids) or highest_id + 1
    highest_id, ids[object], objects[id] = math.max(highest_id, id), id, object
  end
  if paths[id] ~= path then paths[id], edges[id] = path, false end
  namers[id], keys[id] = namer, key
  enqueue(id)
  return id, true
end

-- Meets what a table led to in the last walk. Returns false on coming to an object that needs a new name.
function graph.follow_edges(id)
  local list = edges[id]
  for at = 1, #list do
    local other = list[at]
    if place_of(other) <= 0 then
      if namers[other] ~= id then return false end
      enqueue(other)
    end
  end
  return true
end

-- `on_missed` gets each id that the last walk met and this one did not.
function graph.end_walk(on_missed)
  for place = 1, last_queued do
    local id = last_queue[place]
    if place_of(id) <= 0 then
      on_missed(id)
      ids[objects[id]], free_ids[#free_ids + 1] = nil, id
      objects[id], paths[id], keys[id] = false, false, nil
    end
  end
end

function graph.id_of(object)
  return ids[object]
end

return graph
