-- Records a game for Graze, the 2D collision debugger. For Lua 5.1 to 5.4 and LÖVE, with no dependencies. MIT licence.
--
--     local trace = require("graze_recorder").new({ scene = "level1.tmx" })   -- once
--     trace:body("hero", { x = x, y = y, w = w, h = h })                      -- each tick, for all that moves
--     trace:end_frame()                                                       -- after each tick

---@alias GrazeFields table<string, any>
---@alias GrazeWritten table<string, string> Values as JSON, so that the game may go on changing its own.

---@class GrazeFrame
---@field tick integer
---@field time number?
---@field bodies table<string, GrazeWritten> By id.
---@field cells table<string, string> By place.
---@field lists table<string, string[]>

---@class GrazeRecorder
---@field private file string
---@field private keep_seconds number?
---@field private save_key string
---@field private key_was_down boolean?
---@field private header GrazeFields
---@field private stream file*?
---@field private frame GrazeFrame
---@field private kept GrazeFrame[] The first is whole, and the others hold what changed.
---@field private known table<string, GrazeWritten> What the trace has said of each id that is in the game.
---@field private last_seen table<string, integer>
local Recorder = {}
Recorder.__index = Recorder

local one_frame_only = { teleport = true, via = true }
local leading_keys = { graze_trace = true, tick = true, id = true }

---@generic T
---@param ... table<string, T>?
---@return table<string, T>
local function merged(...)
    local all = {}
    for i = 1, select("#", ...) do
        for key, value in pairs(select(i, ...) or {}) do
            all[key] = value
        end
    end
    return all
end

---Lua's own order differs from run to run.
---@param map table<string, any>
---@return string[]
local function sorted_keys(map)
    local keys = {}
    for key in pairs(map) do
        keys[#keys + 1] = key
    end
    table.sort(keys, function(a, b)
        if leading_keys[a] ~= leading_keys[b] then
            return leading_keys[a] == true
        end
        return a < b
    end)
    return keys
end

---@param text string
---@return string
local function quoted(text)
    return '"' .. text:gsub('[%c"\\]', function(letter) return ("\\u%04x"):format(letter:byte()) end) .. '"'
end

---@param members GrazeWritten
---@return string
local function object_of(members)
    local parts = {}
    for i, key in ipairs(sorted_keys(members)) do
        parts[i] = quoted(key) .. ":" .. members[key]
    end
    return "{" .. table.concat(parts, ",") .. "}"
end

---@param value any
---@return string
local function json(value)
    if type(value) == "number" then
        if value ~= value or math.abs(value) == math.huge then
            return value ~= value and "NaN" or value > 0 and "Infinity" or "-Infinity"
        end
        local short = ("%.14g"):format(value)
        return ((tonumber(short) == value and short or ("%.17g"):format(value)):gsub(",", "."))
    end
    if type(value) ~= "table" then
        return type(value) == "boolean" and tostring(value) or quoted(tostring(value))
    end
    local parts = {}
    if #value > 0 or next(value) == nil then
        for i, item in ipairs(value) do
            parts[i] = json(item)
        end
        return "[" .. table.concat(parts, ",") .. "]"
    end
    for key, member in pairs(value) do
        parts[tostring(key)] = json(member)
    end
    return object_of(parts)
end

---@param tick integer
---@return GrazeFrame
local function empty_frame(tick)
    return { tick = tick, bodies = {}, cells = {}, lists = {} }
end

---@param frame GrazeFrame
---@return string
local function line_of(frame)
    local bodies, cells = {}, {}
    for i, id in ipairs(sorted_keys(frame.bodies)) do
        bodies[i] = object_of(merged(frame.bodies[id], { id = quoted(id) }))
    end
    for i, place in ipairs(sorted_keys(frame.cells)) do
        cells[i] = frame.cells[place]
    end
    local members = { tick = json(frame.tick), time = frame.time and json(frame.time) }
    for key, items in pairs(merged(frame.lists, { bodies = bodies, cells = cells })) do
        members[key] = #items > 0 and "[" .. table.concat(items, ",") .. "]" or nil
    end
    return object_of(members) .. "\n"
end

---Makes `frame` whole with what lasts of `first`, the frame before it, which is used up.
---@param frame GrazeFrame
---@param first GrazeFrame
local function absorb(frame, first)
    for id, fields in pairs(first.bodies) do
        for key in pairs(one_frame_only) do
            fields[key] = nil
        end
        if fields.gone == "true" and fields.shape then
            first.bodies[id] = nil
        end
    end
    for id, fields in pairs(frame.bodies) do
        first.bodies[id] = merged(first.bodies[id], fields)
    end
    for place, cell in pairs(frame.cells) do
        first.cells[place] = cell
    end
    frame.bodies, frame.cells = first.bodies, first.cells
end

---@param fields GrazeFields
---@return string?
local function shape_of(fields)
    return fields.shape or fields.r and "circle" or fields.points and "polygon" or fields.w and "rect" or nil
end

---A write to a pipe that Graze has closed would end the game with SIGPIPE. LuaJIT, and so LÖVE, can turn that off.
---Plain Lua cannot, so its shell has to: (trap '' PIPE; lua game.lua) | graze -
local function outlive_the_reader()
    local has_ffi, ffi = pcall(require, "ffi")
    if has_ffi and ffi.os ~= "Windows" then
        local sigpipe, ignore = 13, 1
        -- Under a name of its own, since the game may have declared signal too.
        ffi.cdef('intptr_t graze_signal(int number, intptr_t action) __asm__("signal");')
        ffi.C.graze_signal(sigpipe, ignore)
    end
end

---Writes each frame to `file` ("game.grazetrace") at once; "-" is standard output. With `keep_seconds` it keeps only
---the last seconds, until save() is called or, in LÖVE, `save_key` ("f9") is pressed.
---All other keys go into the trace's header: scene, anchor, y_up, scale, velocity, tick_rate and so on.
---@param options GrazeFields?
---@return GrazeRecorder
function Recorder.new(options)
    local header = merged({ graze_trace = 1 }, options)
    local self = setmetatable({
        file = header.file or "game.grazetrace",
        keep_seconds = header.keep_seconds ~= 0 and header.keep_seconds or nil,
        save_key = header.save_key or "f9",
    }, Recorder)
    header.file, header.keep_seconds, header.save_key = nil, nil, nil
    if self.file == "-" then
        outlive_the_reader()
    end
    self:restart(header)
    return self
end

---Records something that moves. It is gone from the first frame that leaves it out.
---Give x, y and w, h or r or points; for an object of the level, x and y alone.
---@param id string|number
---@param fields GrazeFields Also vx, vy, angle, grounded, teleport, via, solid, and any other field of an object.
function Recorder:body(id, fields)
    self.last_seen[tostring(id)] = self.frame.tick
    self:update(tostring(id), fields)
end

---Records a part of the level, which stays until it is removed. Call it again when the part moves.
---@param id string|number
---@param fields GrazeFields As for a body. It is solid unless it says solid = false.
function Recorder:wall(id, fields)
    self:update(tostring(id), merged(fields, { static = true }))
end

---@param id string|number A wall, or an object of the level.
function Recorder:remove(id)
    id = tostring(id)
    self.known[id], self.last_seen[id] = nil, nil
    self.frame.bodies[id] = merged(self.frame.bodies[id], { gone = "true" })
end

---@param a string|number The body.
---@param b string|number An id, a layer or any label.
---@param fields GrazeFields? With normal = { x, y }, the way that `a` is pushed, it is a block; else a touch.
function Recorder:contact(a, b, fields)
    self:add("contacts", merged(fields, { a = tostring(a), b = tostring(b) }))
end

---@param word string "death", "goal", "jump", "damage", or a word of your own.
---@param fields GrazeFields? Such as a and b.
function Recorder:event(word, fields)
    self:add("events", merged(fields, { type = word }))
end

---@param ... string The keys held in this tick: "left", "right", "up", "down", "jump" or your own.
function Recorder:input(...)
    for _, key in ipairs({ ... }) do
        self:add("input", key)
    end
end

---@param text string
function Recorder:log(text)
    self:add("log", tostring(text))
end

---Draws a shape in this frame, such as a ray: { shape = "polyline", points = { { x1, y1 }, { x2, y2 } } }.
---@param label string
---@param fields GrazeFields
function Recorder:mark(label, fields)
    self:add("marks", merged(fields, { label = label, shape = shape_of(fields) or "point" }))
end

---@param layer string
---@param column integer From 0.
---@param row integer From 0.
---@param glyph string What the cell is from now on: "." is empty and "#" a wall.
function Recorder:cell(layer, column, row, glyph)
    self.frame.cells[json({ layer, column, row })] = json({ layer, column, row, glyph })
end

---@param time number? Seconds since any start, if the time step varies.
function Recorder:end_frame(time)
    local frame, kept = self.frame, self.kept
    for id, tick in pairs(self.last_seen) do
        if tick < frame.tick then
            self:remove(id)
        end
    end
    frame.time = time
    self.frame = empty_frame(frame.tick + 1)
    if not self.keep_seconds then
        self:put(line_of(frame))
        return
    end
    kept[#kept + 1] = frame
    while #kept > 1 and self:seconds_at(frame) - self:seconds_at(kept[1]) > self.keep_seconds do
        local first = table.remove(kept, 1)
        absorb(kept[1], first)
    end
    self:watch_key()
end

---Begins another run, after a restart or in the next room. Record the walls again.
---@param header GrazeFields? What changes in the header, such as scene.
function Recorder:restart(header)
    self.header = merged(self.header, header)
    self.frame = empty_frame(0)
    self.kept, self.known, self.last_seen = {}, {}, {}
    if not self.keep_seconds then
        self:put(json(self.header) .. "\n")
    end
end

---Writes the kept seconds over the file.
function Recorder:save()
    if self.keep_seconds then
        local lines = { json(self.header) .. "\n" }
        for i, frame in ipairs(self.kept) do
            lines[i + 1] = line_of(frame)
        end
        self:put(table.concat(lines))
        self:close()
    end
end

---Lets go of the file. Nothing is lost without it.
function Recorder:close()
    if self.stream and self.file ~= "-" then
        self.stream:close()
    end
    self.stream = nil
end

---@private
---@param frame GrazeFrame
---@return number
function Recorder:seconds_at(frame)
    return frame.time or frame.tick / (self.header.tick_rate or 60)
end

---@private
function Recorder:watch_key()
    local love = rawget(_G, "love")
    local down = love and love.keyboard and love.keyboard.isDown(self.save_key)
    if down and not self.key_was_down then
        self:save()
    end
    self.key_was_down = down
end

---Writes only what has changed.
---@private
---@param id string
---@param fields GrazeFields
function Recorder:update(id, fields)
    local shape = shape_of(fields)
    if not self.known[id] or (shape and json(shape) ~= self.known[id].shape) then
        self.known[id] = {}
    end
    local known, bodies = self.known[id], self.frame.bodies
    for key, value in pairs(merged(fields, { shape = shape, gone = false })) do
        local text = json(value)
        if text ~= (one_frame_only[key] and "false" or known[key]) then
            bodies[id] = bodies[id] or {}
            known[key], bodies[id][key] = text, text
        end
    end
end

---@private
---@param key string
---@param item any
function Recorder:add(key, item)
    local items = self.frame.lists[key] or {}
    items[#items + 1] = json(item)
    self.frame.lists[key] = items
end

---Flushes at once, so that a crash loses nothing.
---@private
---@param text string
function Recorder:put(text)
    self.stream = self.stream or self.file == "-" and io.stdout or assert(io.open(self.file, "wb"))
    self.stream:write(text)
    self.stream:flush()
end

return Recorder
