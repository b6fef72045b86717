// The part of the Redis store that runs inside the server, where each operation is atomic among replicas.
#pragma once

#include <string_view>

namespace weir::store::redis {

/// Starts every key. It holds the format's version, so that other versions never meet these keys.
inline constexpr std::string_view key_prefix = "weir:1:";

/// Takes the prefix, the time, the retention's four figures, an operation, a caller, an id, and then the
/// operation's own arguments. Times are in microseconds.
inline constexpr std::string_view script = R"lua(
local prefix, now, keep_for, remember_for = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local max_cost, max_expired = tonumber(ARGV[5]), tonumber(ARGV[6])
local operation, caller, id = ARGV[7], ARGV[8], ARGV[9]
local call = redis.call
local function whole(number) return string.format('%.0f', number) end

local name = #caller .. ':' .. caller .. id
local cutoff = whole(now - keep_for)
-- Names by last use: of originals, and of ids that are gone.
local used, gone = prefix .. 'used', prefix .. 'gone'
-- By name. The costs also hold their 'total', and the calls outlive their originals.
local costs, sizes, calls = prefix .. 'costs', prefix .. 'sizes', prefix .. 'calls'
local function original_key(of) return prefix .. 'original:' .. of end
local function recent_key(of) return prefix .. 'recent:' .. of end
local original = original_key(name)

local function split(joined)
  local length, rest = string.match(joined, '^(%d+):()')
  return string.sub(joined, rest, rest + length - 1), string.sub(joined, rest + length)
end

local function is_kept()
  local stamp = call('ZSCORE', used, name)
  return stamp and tonumber(stamp) > tonumber(cutoff) and call('HEXISTS', original, 'bytes') == 1
end

-- Every key also expires by itself, for when no weir is running. A full server refuses ZADD, but can be read.
local function use()
  redis.pcall('ZADD', used, now, name)
  redis.pcall('ZADD', recent_key(caller), now, id)
  for _, key in ipairs({original, recent_key(caller)}) do
    redis.pcall('PEXPIRE', key, whole(keep_for / 1000))
  end
  for _, key in ipairs({used, gone, costs, sizes, calls}) do
    redis.pcall('PEXPIRE', key, whole((keep_for + remember_for) / 1000))
  end
end

local function add_cost(to, cost)
  call('HINCRBY', costs, to, whole(cost))
  call('HINCRBY', costs, 'total', whole(cost))
end

local function drop(dropped)
  local its_caller, its_id = split(dropped)
  call('UNLINK', original_key(dropped))
  call('ZREM', used, dropped)
  call('ZREM', recent_key(its_caller), its_id)
  add_cost(dropped, 0 - (call('HGET', costs, dropped) or 0))
  call('HDEL', costs, dropped)
  call('HDEL', sizes, dropped)
end

local function forget(names)
  for _, forgotten in ipairs(names) do
    call('ZREM', gone, forgotten)
    call('HDEL', calls, forgotten)
  end
end

-- Drops the least recently used original, unless it was used after `latest`.
local function drop_oldest(latest)
  local oldest = call('ZRANGEBYSCORE', used, '-inf', latest, 'WITHSCORES', 'LIMIT', 0, 1)
  if not oldest[1] then return false end
  drop(oldest[1])
  call('ZADD', gone, oldest[2], oldest[1])
  forget(call('ZRANGE', gone, 0, -max_expired - 1))
  return true
end

-- Returns whether more remains.
local function sweep(most)
  while most > 0 and drop_oldest(cutoff) do most = most - 1 end
  local old = call('ZRANGEBYSCORE', gone, '-inf', whole(cutoff - remember_for), 'LIMIT', 0, 100)
  forget(old)
  return most == 0 or #old == 100
end

local function make_room(cost)
  while (call('HGET', costs, 'total') or 0) + cost > max_cost do
    -- A cost with no original to drop is left from keys that the server evicted.
    if not drop_oldest('+inf') then return call('DEL', costs) end
  end
end

-- An empty reply means no.
local operations = {}

function operations.put(its_call, header, bytes, size, cost)
  if is_kept() then return {} end
  -- A full server refuses only a script's first write, so this must be one that needs memory.
  call('HSET', calls, name, its_call)
  drop(name)
  call('ZREM', gone, name)
  sweep(8)
  make_room(cost)
  call('HSET', original, 'header', header, 'bytes', bytes)
  call('HSET', sizes, name, size)
  add_cost(name, cost)
  use()
  return 1
end

function operations.get()
  local its_call = call('HGET', calls, name)
  if not is_kept() then return its_call end
  use()
  return {its_call or '', call('HMGET', original, 'header', 'bytes')}
end

function operations.touch()
  if not is_kept() then return {} end
  use()
  return 1
end

function operations.recent(limit)
  return call('ZREVRANGEBYSCORE', recent_key(caller), '+inf', '(' .. cutoff, 'LIMIT', 0, limit)
end

function operations.put_note(note, value)
  if not is_kept() then return {} end
  local replaced = call('HSTRLEN', original, 'note:' .. note)
  local added = call('HSET', original, 'note:' .. note, value)
  add_cost(name, added * #note + #value - replaced)
  use()
  make_room(0)
  return is_kept()
end

function operations.get_note(note)
  return is_kept() and call('HGET', original, 'note:' .. note)
end

function operations.put_catalog(value)
  return call('SET', prefix .. 'catalog:' .. name, value, 'PX', whole(remember_for / 1000))
end

function operations.get_catalog()
  return call('GET', prefix .. 'catalog:' .. name)
end

-- About a thousand originals from `latest` back, never ending between two of the same time.
function operations.list(latest)
  local last = call('ZREVRANGEBYSCORE', used, latest, '(' .. cutoff, 'WITHSCORES', 'LIMIT', 999, 1)
  local found = call('ZREVRANGEBYSCORE', used, latest, last[2] or '(' .. cutoff, 'WITHSCORES')
  local entries = {}
  for at = 1, #found, 2 do
    local listed = found[at]
    entries[#entries + 1] = {{split(listed)}, call('HGET', calls, listed) or '', call('HGET', sizes, listed) or 0,
                             call('HGET', costs, listed) or 0, whole(found[at + 1])}
  end
  return entries
end

function operations.remove()
  drop(name)
  forget({name})
end

-- These two take one step, and say whether more remains.
function operations.tidy()
  return sweep(100)
end

function operations.clear()
  local names = call('ZRANGE', used, 0, 99)
  for _, dropped in ipairs(names) do drop(dropped) end
  if #names == 0 then call('UNLINK', gone, costs, sizes, calls) end
  return #names > 0
end

return operations[operation](unpack(ARGV, 10))
)lua";

}  // namespace weir::store::redis
