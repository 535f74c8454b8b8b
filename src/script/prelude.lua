-- Runs before each script. It replaces whatever in Lua's library reaches the machine or differs
-- from run to run.
local compile_file, raise, address = ...

-- A script may replace any global, so the originals are kept here.
local error, getmetatable, ipairs, rawget, select, type =
    error, getmetatable, ipairs, rawget, select, type
local raw_next, raw_pairs, raw_load, raw_sort = next, pairs, load, table.sort
local format, gsub, min, move = string.format, string.gsub, math.min, table.move

---------------------------------------------------------------------------------------------------
-- Order. Lua's own follows a hash seed that changes on each run.

local RANKS = { number = 1, string = 2, boolean = 3 }

---@param a any
---@param b any
---@return boolean
local function precedes(a, b)
    local rank, other = RANKS[type(a)] or 4, RANKS[type(b)] or 4
    if rank ~= other then
        return rank < other
    elseif rank <= 2 then
        return a < b
    elseif rank == 3 then
        return b and not a
    end
    return address(a) < address(b)
end

---@param t table
---@return any[]
local function sorted_keys(t)
    local keys, count, in_order = {}, 0, true
    for key in raw_next, t do
        count = count + 1
        keys[count] = key
        in_order = in_order and key == count
    end
    if not in_order then
        raw_sort(keys, precedes)
    end
    return keys
end

--- The sorted keys of each table that `next` is part of the way through, and its place in them.
local walks = setmetatable({}, { __mode = "k" })

---@param t any
---@param caller string
local function check_table(t, caller)
    if type(t) ~= "table" then
        error(format("bad argument #1 to '%s' (table expected, got %s)", caller, type(t)), 3)
    end
end

---@param keys any[]
---@param key any
---@return integer count of the keys up to and including `key`
local function place_of(keys, key)
    local low, high = 0, #keys
    while low < high do
        local middle = (low + high + 1) // 2
        if precedes(key, keys[middle]) then
            high = middle - 1
        else
            low = middle
        end
    end
    return low
end

---@param t table
---@param key any
---@return any key, any value
local function ordered_next(t, key)
    check_table(t, "next")
    if key == nil then
        -- Often only a test for emptiness, which is not worth a sort.
        walks[t] = nil
        local first = raw_next(t)
        for candidate in raw_next, t, first do
            if precedes(candidate, first) then
                first = candidate
            end
        end
        if first == nil then
            return nil
        end
        return first, rawget(t, first)
    end

    local keys = walks[t] or sorted_keys(t)
    walks[t] = keys
    local at = keys.at
    if not (at and rawequal(keys[at], key)) then
        at = place_of(keys, key)
    end
    for i = at + 1, #keys do
        local value = rawget(t, keys[i])
        if value ~= nil then
            keys.at = i
            return keys[i], value
        end
    end
    walks[t] = nil
    return nil
end

_G.next = ordered_next

---@param t table
function _G.pairs(t)
    if getmetatable(t) == nil then
        check_table(t, "pairs")
    end
    local step, state, start = raw_pairs(t)
    return step == raw_next and ordered_next or step, state, start
end

--- Beyond this length Lua's sort may take its pivots from the clock, which reorders ties.
local LONGEST_NATIVE_SORT = 100

---@param list any[]
---@param less fun(a: any, b: any): boolean
local function merge_sort(list, less)
    local count = #list
    local from, to, width = move(list, 1, count, 1, {}), {}, 1
    while width < count do
        for start = 1, count, 2 * width do
            local middle, stop = min(start + width, count + 1), min(start + 2 * width, count + 1)
            local left, right = start, middle
            for i = start, stop - 1 do
                if left == middle or (right < stop and less(from[right], from[left])) then
                    to[i], right = from[right], right + 1
                else
                    to[i], left = from[left], left + 1
                end
            end
        end
        from, to, width = to, from, 2 * width
    end
    move(from, 1, count, 1, list)
end

---@param list any[]
---@param less? fun(a: any, b: any): boolean
function _G.table.sort(list, less)
    check_table(list, "sort")
    if #list <= LONGEST_NATIVE_SORT then
        return raw_sort(list, less)
    end
    merge_sort(list, less or function(a, b) return a < b end)
end

---------------------------------------------------------------------------------------------------
-- Loading. Only text, because Lua does not check bytecode, and only from the script's folders.

local WHERE_TO_PUT_IT = "put it under the script's folder, or name its folder with --lua-path"

function _G.load(chunk, name, _, ...)
    return raw_load(chunk, name, "t", ...)
end

---@param name string
---@return function? chunk, string? problem
function _G.loadfile(name, _, ...)
    if select("#", ...) > 0 then
        raise("loadfile takes no environment here", "use require or dofile")
    end
    local chunk, problem = compile_file(name)
    return chunk, not chunk and (problem or format("cannot find '%s'", name)) or nil
end

---@param names string[] the files to try
---@param wanted string how to name them if none is there
---@return function
local function compile_first(names, wanted)
    for _, name in ipairs(names) do
        local chunk, problem = compile_file(name)
        if problem then
            error(problem, 0)
        elseif chunk then
            return chunk
        end
    end
    return raise("cannot find " .. wanted .. " in the script's folders", WHERE_TO_PUT_IT)
end

---@param name string
function _G.dofile(name)
    return compile_first({ name or "" }, format("'%s'", name))()
end

local loaded = { coroutine = coroutine, math = math, string = string, table = table, utf8 = utf8 }
_G.package = { loaded = loaded, path = "?.lua;?/init.lua" }

---@param name string
function _G.require(name)
    if loaded[name] == nil then
        local names, file = {}, gsub(gsub(name, "^%./", ""), "%.", "/")
        gsub(package.path, "[^;]+", function(template)
            names[#names + 1] = gsub(template, "%?", { ["?"] = file })
        end)
        local module = compile_first(names, format("the module '%s'", name))(name)
        if module ~= nil or loaded[name] == nil then
            loaded[name] = module == nil or module
        end
    end
    return loaded[name]
end

---------------------------------------------------------------------------------------------------
-- A stopped clock, so that math.randomseed(os.time()) works and draws the same picture every time.

local function zero()
    return 0
end

_G.os = setmetatable({ clock = zero, time = zero }, {
    __index = function(_, name)
        return function()
            raise(format("os.%s is not available", name), "scripts run in a sandbox")
        end
    end,
})
