-- Tells that a table has not changed, by comparing LuaJIT's memory with a copy. That is many times quicker than
-- `next`. Whoever copies a table must keep its keys and values alive, so that no other object gets their addresses.
local ffi = require "ffi"

-- This is the start of a GCtab. References have 32 bits in older builds.
ffi.cdef((([[
  struct retick_table {
    REFERENCE next; uint8_t flags[4]; REFERENCE array, gray, metatable, nodes; uint32_t array_size, last_node;
  };
  int retick_compare(const void *, const void *, size_t) asm("memcmp");
]]):gsub("REFERENCE", ffi.abi "gc64" and "uint64_t" or "uint32_t")))

local VALUE_BYTES, NODE_BYTES = 8, 24
local C, cast = ffi.C, ffi.cast
local Table, Bytes = ffi.typeof "struct retick_table *", ffi.typeof "const char *"
local storage = {}
local addresses, arrays, nodes = {}, {}, {} -- By id.

local function parts_of(id)
  local header = cast(Table, addresses[id])
  return cast(Bytes, header.array), header.array_size * VALUE_BYTES,
    cast(Bytes, header.nodes), (header.last_node + 1) * NODE_BYTES
end

-- `#` calls a metamethod in the builds that have `rawlen`.
storage.length = rawget(_G, "rawlen") or function(owner) return #owner end

function storage.forget(id)
  addresses[id] = false
end

function storage.copy(id, owner)
  addresses[id] = tonumber(("%p"):format(owner))
  local array, array_bytes, node, node_bytes = parts_of(id)
  arrays[id], nodes[id] = ffi.string(array, array_bytes), ffi.string(node, node_bytes)
end

function storage.is_unchanged(id)
  if not addresses[id] then return false end
  local array, array_bytes, node, node_bytes = parts_of(id)
  return #nodes[id] == node_bytes and #arrays[id] == array_bytes and
    C.retick_compare(node, nodes[id], node_bytes) == 0 and
    (array_bytes == 0 or C.retick_compare(array, arrays[id], array_bytes) == 0)
end

return storage
