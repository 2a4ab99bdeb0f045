-- Tells that a table has not changed, by comparing LuaJIT's memory with a copy. That is many times quicker than
-- `next`. Whoever copies a table must keep its keys and values alive, so that no other object gets their addresses.
local ffi = require "ffi"

-- This is the start of a GCtab. References have 32 bits in older builds.
ffi.cdef((([[
  struct retick_table {
    REFERENCE next; uint8_t flags[4]; REFERENCE array, gray, metatable, nodes; uint32_t array_size, last_node;
  };
  void *retick_resize(void *, size_t) asm("realloc");
  int retick_compare(const void *, const void *, size_t) asm("memcmp");
]]):gsub("REFERENCE", ffi.abi "gc64" and "uint64_t" or "uint32_t")))

local VALUE_BYTES, NODE_BYTES = 8, 24
local C, cast = ffi.C, ffi.cast
local Table, Bytes, Address = ffi.typeof "struct retick_table *", ffi.typeof "char *", ffi.typeof "uintptr_t"
local storage = {}
-- By id: where the table lies, and its copy; and the sizes of their two parts. Outside Lua's heap the copies lie
-- close together, and are no work for the collector.
local addresses, copies, array_sizes, node_sizes = {}, {}, {}, {}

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
  local copy = cast(Bytes, C.retick_resize(cast(Bytes, copies[id] or 0), node_bytes + array_bytes))
  assert(copy ~= nil, "not enough memory")
  ffi.copy(copy, node, node_bytes)
  ffi.copy(copy + node_bytes, array, array_bytes)
  copies[id], array_sizes[id], node_sizes[id] = tonumber(cast(Address, copy)), array_bytes, node_bytes
end

function storage.is_unchanged(id)
  if not addresses[id] then return false end
  local array, array_bytes, node, node_bytes = parts_of(id)
  local copy = cast(Bytes, copies[id])
  return node_sizes[id] == node_bytes and array_sizes[id] == array_bytes and
    C.retick_compare(node, copy, node_bytes) == 0 and
    (array_bytes == 0 or C.retick_compare(array, copy + node_bytes, array_bytes) == 0)
end

return storage
