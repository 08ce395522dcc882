-- Records a game for Graze, the 2D collision debugger. For Lua 5.1 to 5.4 and LÖVE, with no dependencies. MIT licence.
--
--     local trace = require("graze_recorder").record(world)   -- a world of bump.lua or love.physics; that is all
--
-- With collision of your own:
--
--     local trace = require("graze_recorder").new({ scene = "level1.tmx" })   -- once
--     trace:body("hero", { x = x, y = y, w = w, h = h })                      -- each tick, for all that moves
--     trace:end_frame()                                                       -- after each tick

---@alias GrazeFields table<string, any>
---@alias GrazeWritten table<string, string> Values as JSON, so that the game may go on changing its own.
---@alias GrazeEntry table<string, number|boolean|string> Fields of the format; a string is JSON already.
---@alias GrazeLines { path: string, [integer]: string } `where` as JSON, for the lines of one file.

---@class GrazeFrame
---@field tick integer
---@field time number?
---@field bodies table<string, GrazeWritten> By id. `has_rare` is set in those with a field that seldom changes.
---@field ids string[]? In a kept frame, those that it changed itself.
---@field cells table<string, string> By place.
---@field lists table<string, string[]>

---@class GrazeRecorder
---@field package file string
---@field package keep_seconds number?
---@field package save_key string?
---@field package key_was_down boolean?
---@field package wants_where boolean
---@field package root string? The game's folder.
---@field package lines table<string|function, GrazeLines|false> By source, and by each function in it.
---@field package header GrazeFields
---@field package stream file*?
---@field package failed boolean? The file cannot be written.
---@field package ended boolean? A frame has been ended, in any run.
---@field package saved boolean?
---@field package warned table<string, boolean>
---@field package frame GrazeFrame
---@field package kept GrazeFrame[] The first is whole, and the others hold what changed.
---@field package known table<string, GrazeEntry> What the trace has said of each id that is in the game.
---@field package last_seen table<string, integer>
---@field package repeats table<string, integer> How often each id was recorded again in this frame.
---@field package glyphs table<string, fun(number: any): string> By the id of a grid.
---@field package cast GrazeCast? The adopted world.
---@field package farewell any Its finalizer speaks up if the game ends with nothing recorded.
local Recorder = {}
Recorder.__index = Recorder

local abs, min, max, huge, concat, format = math.abs, math.min, math.max, math.huge, table.concat, string.format
local ipairs, next, rawget, type, jit = ipairs, next, rawget, type, rawget(_G, "jit")

-- Some versions of LuaJIT, such as Debian 12's, end a loop over `pairs` or `next` early once they have given up
-- compiling it. They know those by name. Never use jit.off() here: it makes them give up on the game's own loops.
local each, next_key = pairs, next

local DEFAULT_FILE = "game.grazetrace"
local MOST_PROPERTIES = 24
local LONGEST_PROPERTY = 80 -- bytes
local DEEPEST_JSON = 16 -- A game's tables may hold themselves.
local MOST_REPEATS = 1000 -- A body that moves more often in one frame shows that frames are not being ended.
local LONGEST_LIST = 100000

---@param text string
---@return string[]
local function words(text)
    local list = {}
    for word in text:gmatch("%S+") do
        list[#list + 1] = word
    end
    return list
end

---@param list any[]
---@return table<any, integer> Each item's place.
local function set_of(list)
    local set = {}
    for i, item in ipairs(list) do
        set[item] = i
    end
    return set
end

local is_body_key = set_of(words([[shape x y w h r base height points angle vx vy grounded health wanted via teleport
    gone static solid one_way deadly damage goal climbable speed_factor friction spring conveyor checkpoint pickup
    crumble stomp motion opens needs leads_to hurtbox marker tags ignores color visible locked imported properties
    where]]))
local may_be_table = set_of(words([[points wanted via spring conveyor pickup crumble stomp motion opens needs hurtbox
    tags ignores properties]]))
local one_frame_only = set_of(words("teleport via wanted where"))
local leading_keys = { graze_trace = true, tick = true, id = true }

---@generic T
---@param ... table<string, T>?
---@return table<string, T>
local function merged(...)
    local all = {}
    for i = 1, select("#", ...) do
        for key, value in each(select(i, ...) or {}) do
            all[key] = value
        end
    end
    return all
end

---@param mode "k"|"v"|"kv"
---@return table
local function weak_table(mode)
    return setmetatable({}, { __mode = mode })
end

---@param module string Such as "keyboard".
---@return table? Nil outside LÖVE, or if the game has switched the module off.
local function love_module(module)
    local love = rawget(_G, "love")
    return type(love) == "table" and love[module] or nil
end

-- JSON ----------------------------------------------------------------------------------------------------------------

---Lua's own order differs from run to run.
---@param map table<string, any>
---@return string[]
local function sorted_keys(map)
    local keys = {}
    for key in each(map) do
        keys[#keys + 1] = key
    end
    table.sort(keys)
    return keys
end

---@param letter string
---@return string
local function escaped(letter)
    return ("\\u%04x"):format(letter:byte())
end

local quotes, quote_count = {}, 0

---@param text string
---@return string
local function quoted(text)
    local quote = quotes[text]
    if not quote then
        if quote_count == 4096 then
            quotes, quote_count = {}, 0
        end
        quote = '"' .. text:gsub('[%c"\\]', escaped) .. '"'
        quotes[text], quote_count = quote, quote_count + 1
    end
    return quote
end

---@param value number
---@param pattern string? By default to 14 digits, which is half the work of exact_text().
---@return string
local function number_text(value, pattern)
    if value - value ~= 0 then
        return value ~= value and "NaN" or value > 0 and "Infinity" or "-Infinity"
    end
    local text = format(pattern or "%.14g", value)
    -- The comma is that of the game's locale, which LuaJIT does not heed.
    return not jit and text:find(",", 1, true) and (text:gsub(",", ".")) or text
end

---@param value number
---@return string
local function exact_text(value)
    local short = number_text(value)
    return tonumber(short) == value and short or number_text(value, "%.17g")
end

---@param x number
---@param y number
---@return string
local function pair_text(x, y)
    return "[" .. number_text(x) .. "," .. number_text(y) .. "]"
end

---@param flat number[] x1, y1, x2, y2 and so on.
---@return string
local function pairs_text(flat)
    local parts = {}
    for i = 2, #flat, 2 do
        parts[#parts + 1] = pair_text(flat[i - 1], flat[i])
    end
    return "[" .. concat(parts, ",") .. "]"
end

---@param members GrazeWritten
---@return string
local function object_of(members)
    local parts = {}
    for _, key in ipairs(sorted_keys(members)) do
        table.insert(parts, leading_keys[key] and 1 or #parts + 1, quoted(key) .. ":" .. members[key])
    end
    return "{" .. concat(parts, ",") .. "}"
end

---@param value any
---@param depth integer?
---@return string
local function json(value, depth)
    if type(value) == "number" then
        return exact_text(value)
    elseif type(value) == "boolean" then
        return value and "true" or "false"
    elseif type(value) ~= "table" or depth == DEEPEST_JSON then
        return quoted(tostring(value))
    end
    local parts = {}
    if #value > 0 or next(value) == nil then
        for i, item in ipairs(value) do
            parts[i] = json(item, (depth or 0) + 1)
        end
        return "[" .. concat(parts, ",") .. "]"
    end
    for key, member in each(value) do
        parts[tostring(key)] = json(member, (depth or 0) + 1)
    end
    return object_of(parts)
end

-- The game's own values -----------------------------------------------------------------------------------------------

---@param value any
---@return boolean
local function is_plain(value)
    local kind = type(value)
    return kind == "number" or kind == "boolean" or kind == "string" and #value <= LONGEST_PROPERTY
end

---@param value any
---@return string Unlike a place, a property is strict JSON.
local function property_text(value)
    if type(value) ~= "number" then
        return json(value)
    end
    return value - value ~= 0 and '"' .. number_text(value) .. '"' or number_text(value)
end

---A vector or a colour, but not the world that an entity points to.
---@param value any
---@return boolean
local function is_small_table(value)
    if type(value) ~= "table" then
        return false
    end
    local count = 0
    for _, member in next_key, value do
        count = count + 1
        if count > 8 or not is_plain(member) then
            return false
        end
    end
    return true
end

---@param object any
---@param key string
---@return any
local function index(object, key)
    return object[key]
end

---Asks without harm, since strict classes and FFI structs raise an error for a key that they lack.
---@param object any
---@param key string
---@return any
local function member(object, key)
    local kind = type(object)
    if kind == "table" and getmetatable(object) == nil then
        return object[key]
    elseif kind ~= "table" and kind ~= "userdata" and kind ~= "cdata" then
        return nil
    end
    local found, value = pcall(index, object, key)
    if found then
        return value
    end
end

---@param vector any { 1, 2 }, or anything with x and y.
---@return number?, number?
local function pair_of(vector)
    if type(vector) == "table" and rawget(vector, 1) then
        return vector[1], vector[2]
    end
    return member(vector, "x"), member(vector, "y")
end

---@param points any[] Pairs, vectors, or x1, y1, x2, y2 and so on.
---@return number[][]
local function points_of(points)
    local list = {}
    local flat = type(points[1]) == "number"
    for i = 1, #points, flat and 2 or 1 do
        list[#list + 1] = flat and { points[i], points[i + 1] } or { pair_of(points[i]) }
    end
    return list
end

local vector_keys = words("normal point offset wanted")
local split_keys = {
    { "position", "x", "y" }, { "pos", "x", "y" }, { "velocity", "vx", "vy" }, { "vel", "vx", "vy" },
    { "size", "w", "h" },
}
local getters = {
    { "getPosition", "x", "y" }, { "getX", "x" }, { "getY", "y" }, { "getDimensions", "w", "h" },
    { "getWidth", "w" }, { "getHeight", "h" }, { "getRadius", "r" }, { "getLinearVelocity", "vx", "vy" },
}
local inherited_keys = words("x y w h r width height radius vx vy")

---Adds what an object has from its class, or behind getters.
---@param own GrazeFields
---@param object any
local function read_class(own, object)
    for _, key in ipairs(inherited_keys) do
        own[key] = own[key] or tonumber(member(object, key) or "")
    end
    for _, names in ipairs(getters) do
        local getter = own[names[2]] == nil and member(object, names[1])
        if type(getter) == "function" then
            local first, second = getter(object)
            own[names[2]] = first
            if names[3] then
                own[names[3]] = own[names[3]] or second
            end
        end
    end
end

---@param own GrazeFields
---@param from string
---@param to string
local function rename(own, from, to)
    if own[from] ~= nil and own[to] == nil then
        own[to], own[from] = own[from], nil
    end
end

---@param own GrazeFields
local function read_vectors(own)
    for _, names in ipairs(split_keys) do
        local vector = own[names[1]]
        if vector and own[names[2]] == nil and pair_of(vector) then
            own[names[1]], own[names[2]], own[names[3]] = nil, pair_of(vector)
        end
    end
    for _, key in ipairs(vector_keys) do
        if own[key] and pair_of(own[key]) then
            own[key] = { pair_of(own[key]) }
        end
    end
    own.points = type(own.points) == "table" and points_of(own.points) or own.points
    own.via = type(own.via) == "table" and points_of(own.via) or own.via
end

---A copy, with the format's names and forms.
---@param fields any
---@return GrazeFields
local function fields_of(fields)
    local own = type(fields) == "table" and merged(fields) or {}
    if fields and getmetatable(fields) then
        read_class(own, fields)
    end
    read_vectors(own)
    rename(own, "width", "w")
    if own.shape ~= "spike" and own.w then
        rename(own, "height", "h")
    end
    if not own.w then
        rename(own, "radius", "r")
    end
    return own
end

---@param fields GrazeFields
---@return string?
local function shape_of(fields)
    return type(fields.shape) == "string" and fields.shape or fields.r and "circle"
        or type(fields.points) == "table" and "polygon" or fields.w and "rect" or nil
end

---@param key string
---@param value any
---@return boolean Whether the format has that field, in a form like this.
local function is_field(key, value)
    if not is_body_key[key] or type(value) == "function" or type(value) == "userdata" then
        return false
    end
    return (type(value) ~= "table" or may_be_table[key] ~= nil) and (key ~= "points" or type(value) == "table")
end

---@param own GrazeFields
---@return GrazeEntry, GrazeWritten? The format's fields, and the game's own.
local function entry_of(own)
    local entry, properties = {}, nil
    for key, value in each(own) do
        local name = is_body_key[key] and key or tostring(key):lower()
        if name == "properties" and type(value) == "table" then
            properties = properties or {}
            for inner, item in each(value) do
                properties[tostring(inner)] = property_text(item)
            end
        elseif is_field(name, value) and (name == key or own[name] == nil) then
            entry[name] = (type(value) == "string" or type(value) == "table") and json(value) or value
        elseif key ~= "id" and (type(value) == "string" or is_plain(value) or is_small_table(value)) then
            properties = properties or {}
            properties[tostring(key)] = property_text(value)
        end
    end
    local shape = shape_of(own)
    entry.shape, entry.gone = shape and quoted(shape) or entry.shape, nil
    return entry, properties
end

-- Frames --------------------------------------------------------------------------------------------------------------

---@param tick integer
---@return GrazeFrame
local function empty_frame(tick)
    return { tick = tick, bodies = {}, cells = {}, lists = {} }
end

local frequent_keys = words("x y angle vx vy grounded wanted via properties where")
local is_frequent = merged(set_of(frequent_keys), { has_rare = true })
local key_texts = {}
for i, key in ipairs(frequent_keys) do
    key_texts[i] = ',"' .. key .. '":'
end

---@param fields GrazeWritten
---@return string Those that seldom change.
local function rare_text(fields)
    local rare
    for key, text in next_key, fields do
        if not is_frequent[key] then
            rare = rare or {}
            rare[key] = text
        end
    end
    return rare and "," .. object_of(rare):sub(2, -2) or ""
end

---@param parts string[]
---@param count integer How many of them are in use.
---@param bodies table<string, GrazeWritten>
---@return integer The new count.
local function add_bodies(parts, count, bodies)
    local ids, opening = sorted_keys(bodies), ',"bodies":[{"id":'
    for number = 1, #ids do
        local fields = bodies[ids[number]]
        parts[count + 1], parts[count + 2], count, opening = opening, quoted(ids[number]), count + 2, '},{"id":'
        if fields.has_rare then
            parts[count + 1], count = rare_text(fields), count + 1
        end
        for i = 1, #frequent_keys do
            local text = fields[frequent_keys[i]]
            if text then
                parts[count + 1], parts[count + 2], count = key_texts[i], text, count + 2
            end
        end
    end
    parts[count + 1] = ids[1] and "}]" or ""
    return count + 1
end

local line_parts = {}

---The line is joined once, since copies of it would be most of the garbage that a frame leaves.
---@param frame GrazeFrame
---@return string
local function line_of(frame)
    local parts, lists = line_parts, merged(frame.lists, { cells = {} })
    for i, place in ipairs(sorted_keys(frame.cells)) do
        lists.cells[i] = frame.cells[place]
    end
    parts[1] = '{"tick":' .. json(frame.tick) .. (frame.time and ',"time":' .. json(frame.time) or "")
    local count = add_bodies(parts, 1, frame.bodies)
    for _, key in ipairs(sorted_keys(lists)) do
        local items = lists[key]
        for i = 1, #items do
            parts[count + 1], parts[count + 2], count = i == 1 and ',"' .. key .. '":[' or ",", items[i], count + 2
        end
        parts[count + 1], count = items[1] and "]" or "", count + 1
    end
    parts[count + 1] = "}\n"
    return concat(parts, "", 1, count + 1)
end

---Makes `frame` whole with what lasts of `first`, the frame before it, which is used up.
---@param frame GrazeFrame
---@param first GrazeFrame
local function absorb(frame, first)
    for _, id in ipairs(first.ids) do
        local fields = first.bodies[id]
        for key in each(one_frame_only) do
            fields[key] = nil
        end
        if fields.gone == "true" and fields.shape then
            first.bodies[id] = nil
        end
    end
    for id, fields in each(frame.bodies) do
        local whole = first.bodies[id] or {}
        for key, text in each(fields) do
            whole[key] = text
        end
        first.bodies[id] = whole
    end
    for place, cell in each(frame.cells) do
        first.cells[place] = cell
    end
    frame.bodies, frame.cells = first.bodies, first.cells
end

-- Files and folders ---------------------------------------------------------------------------------------------------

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

local working_folder

---@return string Empty if it cannot be found out.
local function find_working_folder()
    local files = love_module("filesystem")
    if files then
        return files.getWorkingDirectory()
    end
    -- Plain Lua has no call for it, and $PWD is stale under a launcher that is no shell.
    local opened, pipe = pcall(io.popen, package.config:sub(1, 1) == "/" and "pwd" or "cd")
    if not opened or not pipe then
        return ""
    end
    local folder = pipe:read("*l")
    pipe:close()
    return folder or ""
end

---@param path string
---@return string With forward slashes, and none at the end.
local function absolute(path)
    if not path:find("^[/\\]") and not path:find("^%a:") then
        working_folder = working_folder or find_working_folder()
        path = (working_folder == "" and "." or working_folder) .. "/" .. path
    end
    local changes
    path = path:gsub("\\", "/") .. "/"
    repeat
        path, changes = path:gsub("/%.?/", "/")
    until changes == 0
    return path:sub(1, -2)
end

---@param path string
---@return string
local function folder_of(path)
    return absolute(path:match("^(.*[/\\])") or ".")
end

---@return string
local function game_folder()
    local files, arguments = love_module("filesystem"), rawget(_G, "arg")
    if files then
        return absolute(files.getSource())
    end
    return folder_of(type(arguments) == "table" and arguments[-1] and arguments[0] or "")
end

local own_source = debug and debug.getinfo(1, "S").source
local engine_sources = { "%f[%w]bump%.lua$", "%f[%w]bump/init%.lua$", "windfield", "breezefield" }

---@param source string As the debug library names a chunk.
---@return boolean
local function is_of_the_game(source)
    for _, pattern in ipairs(engine_sources) do
        if source:find(pattern) then
            return false
        end
    end
    return source ~= own_source and source:find("^@") ~= nil
end

---@param source string
---@param root string
---@return string
local function path_of(source, root)
    if love_module("filesystem") then
        return (source:sub(2):gsub("^%./", ""))
    end
    local path = absolute(source:sub(2))
    return path:sub(1, #root + 1) == root .. "/" and path:sub(#root + 2) or path
end

-- The keyboard --------------------------------------------------------------------------------------------------------

---@param name any
---@return string? LÖVE's name for the key, if it has one.
local function key_named(name)
    local keyboard, key = love_module("keyboard"), tostring(name):lower()
    return (not keyboard or pcall(keyboard.isDown, key)) and key or nil
end

-- The recorder --------------------------------------------------------------------------------------------------------

local settings = words("file keep_seconds save_key where keys")

---@param action fun()
---@return any What must be kept until then.
local function at_collection(action)
    local newproxy = rawget(_G, "newproxy") -- Lua 5.1 has no finalizers for tables.
    if not newproxy then
        return setmetatable({}, { __gc = action })
    end
    local proxy = newproxy(true)
    getmetatable(proxy).__gc = action
    return proxy
end

---@param options GrazeFields?
---@return GrazeFields
local function header_of(options)
    local header = merged(options)
    for _, key in ipairs(settings) do
        header[key] = nil
    end
    return header
end

---Writes each frame to `file` ("game.grazetrace") at once; "-" is standard output. With `keep_seconds` it keeps only
---the last seconds, until save() is called or, in LÖVE, `save_key` ("F9") is pressed. `where = false` leaves out the
---game's lines. All other keys go into the trace's header: scene, anchor, y_up, scale, velocity, tick_rate and so on.
---@param options GrazeFields?
---@return GrazeRecorder
function Recorder.new(options)
    options = options or {}
    local self = setmetatable({
        file = options.file or DEFAULT_FILE,
        keep_seconds = options.keep_seconds ~= 0 and options.keep_seconds or nil,
        wants_where = options.where ~= false and own_source ~= nil,
        header = { graze_trace = 1 },
        lines = weak_table("k"),
        warned = {},
        glyphs = {},
    }, Recorder)
    self.save_key = self:checked_key("save_key", options.save_key or "f9") or "f9"
    if self.wants_where then
        self.root = options.source_root and self:from_trace(options.source_root) or game_folder()
        self.header.source_root = self.root ~= folder_of(self.file) and self.root or nil
    end
    if self.file == "-" then
        outlive_the_reader()
    end
    self:restart(options)
    if not self.keep_seconds then
        self:put("")
    end
    self.farewell = at_collection(function() self:say_what_is_lost() end)
    return self
end

---Records something that moves. It is gone from the first frame that leaves it out.
---Give x, y and w, h or r or points; for an object of the level, x and y alone.
---For a part of an adopted world, give only what the recorder cannot know, such as deadly or teleport.
---@param id any A name, a number, or a part of the adopted world.
---@param fields GrazeFields Also vx, vy, angle, grounded, teleport, via, wanted, and any other field of an object.
---Keys of the game's own go into `properties`.
function Recorder:body(id, fields)
    if self.cast and self.cast:amend(id, fields) then
        return
    end
    id = tostring(id)
    if self.last_seen[id] == self.frame.tick then
        self.repeats[id] = (self.repeats[id] or 0) + 1
        self:check_repeats(self.repeats[id])
    end
    self.last_seen[id] = self.frame.tick
    self:describe(id, fields, "where", self:where())
end

---Records a part of the level, which stays until it is removed. Call it again when the part moves.
---@param id any
---@param fields GrazeFields As for a body. It is solid unless it says solid = false.
function Recorder:wall(id, fields)
    if not (self.cast and self.cast:amend(id, fields)) then
        self:describe(tostring(id), fields, "static", true)
    end
end

---@param id string|number A wall, or an object of the level.
function Recorder:remove(id)
    id = tostring(id)
    self.known[id], self.last_seen[id] = nil, nil
    self.frame.bodies[id] = merged(self.frame.bodies[id], { gone = "true", has_rare = "" })
end

---@param a any The body.
---@param b any An id, a layer or any label.
---@param fields GrazeFields? With normal = { x, y }, the way that `a` is pushed, it is a block; else a touch.
function Recorder:contact(a, b, fields)
    local contact = fields_of(fields)
    contact.a, contact.b = a == nil and "nil" or a, b == nil and "nil" or b
    self:add_meeting("contacts", contact, self:where())
end

---@param word string "death", "goal", "jump", "damage", or a word of your own.
---@param fields GrazeFields? Such as a and b.
function Recorder:event(word, fields)
    self:add_meeting("events", merged(fields, { type = word }))
end

---@param ... string The keys held in this tick: "left", "right", "up", "down", "jump" or your own.
function Recorder:input(...)
    for _, key in ipairs({ ... }) do
        self:add("input", json(key))
    end
end

---@param text string
function Recorder:log(text)
    self:add("log", json(tostring(text)))
end

---Draws a shape in this frame, such as a ray: { shape = "polyline", points = { x1, y1, x2, y2 } }.
---@param label string
---@param fields GrazeFields
function Recorder:mark(label, fields)
    local mark = fields_of(fields)
    mark.label, mark.shape = label, shape_of(mark) or "point"
    self:add("marks", json(mark))
end

---@param choice any A number, a list of them, or a function that says yes or no.
---@return fun(number: any): any
local function test_of(choice)
    if type(choice) == "function" then
        return choice
    end
    local chosen = set_of(type(choice) == "table" and choice or { choice })
    return function(number) return chosen[number] end
end

---@param solid any
---@param options GrazeFields
---@return fun(number: any): string
local function glyphs_for(solid, options)
    local is_one_way, is_deadly = test_of(options.one_way), test_of(options.deadly)
    local is_solid = test_of(solid or function(number) return number == true or (tonumber(number) or 0) > 0 end)
    return function(number)
        return is_one_way(number) and "=" or is_deadly(number) and "!" or is_solid(number) and "#" or "."
    end
end

---@param list any[] From 0 or from 1.
---@param convert fun(item: any): any
---@return any[] From 1.
local function mapped(list, convert)
    local items = {}
    for i = list[0] ~= nil and 0 or 1, #list do
        items[#items + 1] = convert(list[i])
    end
    return items
end

---@param numbers any[]
---@param columns integer?
---@param glyph_of fun(number: any): string
---@return string[]
local function rows_of(numbers, columns, glyph_of)
    if not columns then
        return mapped(numbers, function(row) return concat(mapped(row, glyph_of)) end)
    end
    local rows, all = {}, concat(mapped(numbers, glyph_of))
    for start = 1, #all, columns do
        rows[#rows + 1] = all:sub(start, start + columns - 1)
    end
    return rows
end

---Records a level that is kept as numbers, as a tile layer that contacts can name and cell() can change.
---Call it before the first frame of a run ends.
---@param numbers any[] Rows of numbers, or one flat list with `columns`.
---@param cell number|number[] The size of a cell, or its width and height.
---@param solid any A number, a list of them, or a function. By default, all above 0.
---@param options GrazeFields? `columns`; `one_way` and `deadly`, like `solid`; `origin`, the top left; `id` ("map").
function Recorder:grid(numbers, cell, solid, options)
    options = options or {}
    local width, height = pair_of(type(cell) == "number" and { cell, cell } or cell)
    local fault = self:fault_of_grid(numbers, width, options.columns)
    if fault then
        return self:warn("grid() is left out: " .. fault)
    end
    local id, scale = options.id or "map", self.header.scale or 1
    local x, y = pair_of(options.origin or { 0, 0 })
    self.glyphs[id] = glyphs_for(solid, options)
    local rows = rows_of(numbers, options.columns, self.glyphs[id])
    if not concat(rows):find("[^.]") then
        self:warn("grid() found nothing solid. Give the numbers that are walls as its third argument.")
    end
    self:put_layer({
        id = id,
        cell = { width * scale, height * scale },
        offset = { x * scale, (self.header.y_up and 0 - y or y) * scale },
        patches = { { rows = rows } },
    })
end

---@param layer string
---@param column integer From 0.
---@param row integer From 0.
---@param glyph string|number What the cell is from now on: "." is empty and "#" a wall. In a grid, also its number.
function Recorder:cell(layer, column, row, glyph)
    if type(glyph) ~= "string" and self.glyphs[layer] then
        glyph = self.glyphs[layer](glyph)
    end
    self.frame.cells[json({ layer, column, row })] = json({ layer, column, row, glyph })
end

---With an adopted world under LÖVE, frames end by themselves until the game first calls this.
---@param time number? Seconds since any start, if the time step varies.
function Recorder:end_frame(time)
    if self.cast then
        self.cast.ended_by_game = true
        self.cast:end_frame(time)
    else
        self:finish(time)
    end
    self:watch_key()
end

---Begins another run, after a restart or in the next room. Record the walls again, unless they are in an adopted world.
---@param header GrazeFields? What changes in the header, such as scene.
function Recorder:restart(header)
    self.header = merged(self.header, header_of(header))
    self.frame = empty_frame(0)
    self.kept, self.known, self.last_seen, self.repeats = {}, {}, {}, {}
    if self.cast then
        self.cast:restart()
    end
end

---Writes the kept seconds over the file.
function Recorder:save()
    if self.keep_seconds then
        local lines = { json(self.header) .. "\n" }
        for i, frame in ipairs(self.kept) do
            lines[i + 1] = line_of(frame)
        end
        self.failed, self.saved = nil, true
        self:put(concat(lines))
        self:release()
    end
end

---Lets go of the file and of an adopted world. Nothing is lost without it.
function Recorder:close()
    if self.cast then
        self.cast:catch_up()
        self.cast.closed = true
    end
    self:say_what_is_lost()
    self:release()
end

---@package
function Recorder:release()
    if self.stream and self.file ~= "-" then
        self.stream:close()
    end
    self.stream = nil
end

---Says each thing once.
---@package
---@param text string
function Recorder:warn(text)
    if not self.warned[text] then
        self.warned[text] = true
        io.stderr:write("graze_recorder: ", text, "\n")
    end
end

local NEVER_ENDED = "no frame is being ended, so nothing is recorded. Call trace:end_frame() after each tick."
local NOTHING_MOVED = "nothing has moved in the world that record() was given. If the game makes another world later, "
    .. "call record() on that one. In bump.lua, move bodies with world:move()."

---@package
---@param count integer How often one body has been recorded in this frame.
function Recorder:check_repeats(count)
    if count == MOST_REPEATS then
        self:warn(NEVER_ENDED)
    end
end

---@package
function Recorder:say_what_is_lost()
    if self.cast and self.cast.closed and not self.ended and next(self.warned) then
        return
    elseif self.cast and not self.cast.has_moved then
        self:warn(NOTHING_MOVED)
    elseif not self.ended then
        self:warn(NEVER_ENDED)
    elseif self.keep_seconds and not self.saved then
        local key = love_module("keyboard") and "Press " .. self.save_key:upper() .. " or call" or "Call"
        self:warn("the kept seconds were never saved. " .. key .. " trace:save() when the bug has shown.")
    end
end

---@package
---@param setting string
---@param name any
---@return string?
function Recorder:checked_key(setting, name)
    local key = key_named(name)
    if not key then
        self:warn(("%s: LÖVE has no key %q. Use one of its names, such as F9 or space."):format(
            setting, tostring(name)))
    end
    return key
end

---@package
function Recorder:watch_key()
    local keyboard = self.keep_seconds and love_module("keyboard")
    local down = keyboard and keyboard.isDown(self.save_key)
    if down and not self.key_was_down then
        self:save()
    end
    self.key_was_down = down
end

---@package
---@param path string
---@return string
function Recorder:from_trace(path)
    return absolute((path:find("^[/\\]") or path:find("^%a:")) and path or folder_of(self.file) .. "/" .. path)
end

---The game's line that led to the caller. Neither this nor its caller may be reached by a tail call.
---@package
---@return string? As JSON.
function Recorder:where()
    for level = 3, self.wants_where and 10 or 0 do
        local call = debug.getinfo(level, "fl")
        if not call then
            break
        end
        local lines, line = call.func and self.lines[call.func], call.currentline
        if lines == nil and call.func then
            lines = self:lines_of(call.func)
        end
        if lines and line > 0 then
            lines[line] = lines[line] or quoted(lines.path .. ":" .. line)
            return lines[line]
        end
    end
    return nil
end

---@package
---@param action function
---@return GrazeLines|false False if it is not the game's.
function Recorder:lines_of(action)
    local source = debug.getinfo(action, "S").source
    if self.lines[source] == nil then
        self.lines[source] = is_of_the_game(source) and { path = path_of(source, self.root) }
    end
    self.lines[action] = self.lines[source]
    return self.lines[action]
end

---@package
---@param numbers any
---@param width any
---@param columns any
---@return string?
function Recorder:fault_of_grid(numbers, width, columns)
    if self.frame.tick > 0 then
        return "the run has begun. Call restart() first, or change single cells with cell()."
    elseif type(self.header.scene) == "string" then
        return "the level is already the file in `scene`. Use one or the other."
    elseif type(numbers) ~= "table" or type(width) ~= "number" or width <= 0 then
        return "it needs the numbers and the size of a cell, as in trace:grid(rows, 16, { 1, 2 })."
    elseif (type(numbers[1] or numbers[0]) == "table") == (columns ~= nil) or (columns or 1) < 1 then
        return "give rows, or a flat list with its width, as in trace:grid(list, 16, { 1, 2 }, { columns = 20 })."
    end
    return nil
end

---@package
---@param layer GrazeFields Takes the place of one with the same id.
function Recorder:put_layer(layer)
    local scene, layers = merged({ graze = 1 }, self.header.scene), {}
    for _, other in ipairs(scene.layers or {}) do
        layers[#layers + 1] = other.id ~= layer.id and other or nil
    end
    layers[#layers + 1] = layer
    scene.layers = layers
    scene.tile_types = merged({ ["!"] = { name = "deadly", solid = false, deadly = true } }, scene.tile_types)
    self.header.scene = scene
end

---@package
---@param id string
---@param fields any As the game gave them.
---@param key string One more field, unless the game gave that too.
---@param value string|boolean|nil
function Recorder:describe(id, fields, key, value)
    local entry, properties = entry_of(fields_of(fields))
    if next(entry) == nil and not self.known[id] then
        return self:warn(quoted(id) .. " has no place. Give it x, y and its size, such as w and h.")
    end
    entry[key] = entry[key] or value
    entry.properties = properties and object_of(properties)
    self:update(id, entry)
end

---Writes only what has changed.
---@package
---@param id string
---@param entry GrazeEntry
function Recorder:update(id, entry)
    local known, written = self.known[id], self.frame.bodies[id]
    if not known or (entry.shape and entry.shape ~= known.shape) then
        known, written = { teleport = false }, written or {}
        self.known[id], written.gone, written.has_rare = known, "false", ""
    end
    for key, value in next_key, entry do
        if value ~= known[key] then
            written = written or {}
            written[key] = type(value) == "string" and value or json(value)
            if not one_frame_only[key] then
                known[key] = value
            end
            if not is_frequent[key] then
                written.has_rare = ""
            end
        end
    end
    self.frame.bodies[id] = written
end

---@package
---@param key string
---@param text string
function Recorder:add(key, text)
    local items = self.frame.lists[key] or {}
    items[min(#items + 1, LONGEST_LIST)] = text
    self.frame.lists[key] = items
end

---@package
---@param key "contacts"|"events"
---@param fields GrazeFields Its `a` and `b` may be parts of the adopted world, which get their ids as the frame ends.
---@param where string?
function Recorder:add_meeting(key, fields, where)
    local members = { where = where }
    for name, value in each(fields) do
        members[tostring(name)] = (name == "a" or name == "b") and quoted(tostring(value)) or json(value)
    end
    if self.cast then
        self.cast:postpone(key, members, fields.a, fields.b)
    else
        self:add(key, object_of(members))
    end
end

---@package
---@param time number?
function Recorder:finish(time)
    local frame = self.frame
    for id, tick in each(self.last_seen) do
        if tick < frame.tick then
            self:remove(id)
        end
    end
    frame.time = time
    self.frame, self.repeats, self.ended = empty_frame(frame.tick + 1), {}, true
    if self.keep_seconds then
        self:keep(frame)
    else
        self:put(frame.tick == 0 and json(self.header) .. "\n" .. line_of(frame) or line_of(frame))
    end
end

---@package
---@param frame GrazeFrame
function Recorder:keep(frame)
    local kept = self.kept
    kept[#kept + 1] = frame
    frame.ids = {}
    for id in each(frame.bodies) do
        frame.ids[#frame.ids + 1] = id
    end
    while #kept > 1 and self:seconds_at(frame) - self:seconds_at(kept[1]) > self.keep_seconds do
        local first = table.remove(kept, 1)
        absorb(kept[1], first)
    end
end

---@package
---@param frame GrazeFrame
---@return number
function Recorder:seconds_at(frame)
    return frame.time or frame.tick / (self.header.tick_rate or 60)
end

---Flushes at once, so that a crash loses nothing.
---@package
---@param text string
function Recorder:put(text)
    if self.failed then
        return
    end
    local done, fault = self.stream or self.file == "-" and io.stdout, nil
    if not done then
        done, fault = io.open(self.file, "wb")
    end
    self.stream = done
    if done then
        done, fault = self.stream:write(text)
    end
    if done then
        done, fault = self.stream:flush()
    end
    if not done and self.file ~= "-" then
        self.failed = true
        self:warn(("cannot write %s (%s). Set `file` to a path that can be written."):format(
            self.file, (tostring(fault):gsub("^.*: ", ""))))
    end
end

-- What the game's entities say of themselves --------------------------------------------------------------------------

local name_keys = words("name collision_class type kind class tag __name label id")
local grounded_keys = words([[grounded onGround on_ground onground isGrounded is_grounded isOnGround is_on_ground
    onFloor on_floor isOnFloor is_on_floor]])
local component_keys = words("physics movement body state")
local velocity_vectors = words("velocity vel v speed")
local velocity_keys = words([[vx vy xVel yVel xvel yvel velX velY velx vely vel_x vel_y x_vel y_vel xVelocity yVelocity
    velocityX velocityY velocity_x velocity_y x_velocity y_velocity xv yv speedX speedY speed_x speed_y xSpeed ySpeed
    xspeed yspeed hspeed vspeed hsp vsp dx dy]])
local is_no_property = set_of(words("x y w h width height"))

---@return table<table, string> The names of the global tables.
local function global_names()
    local names = {}
    for name, value in next_key, _G do
        if type(value) == "table" and type(name) == "string" and (not names[value] or name < names[value]) then
            names[value] = name
        end
    end
    return names
end

---@param value any
---@return string?
local function as_name(value)
    return type(value) == "string" and value:find("%S") and #value <= LONGEST_PROPERTY and value or nil
end

---@param entity any
---@param globals table<table, string>
---@return string?
local function name_of(entity, globals)
    if type(entity) ~= "table" then
        return as_name(entity)
    end
    for _, key in ipairs(name_keys) do
        local value = member(entity, key)
        -- Class libraries keep the name in the class: middleclass as `name`, and MoonScript as `__name`.
        local name = as_name(key == "class" and type(value) == "table" and member(value, "name") or value)
        if name then
            return name
        end
    end
    local class = getmetatable(entity)
    return as_name(member(member(entity, "__class"), "__name")) or globals[entity] or globals[class]
        or type(class) == "table" and globals[rawget(class, "__index")] or nil
end

local is_vague = set_of(words("self this instance new"))

---@param level integer Of a function on the stack, as the caller would count it.
---@return { [1]: table, [2]: string? }[] The tables in its variables, with their names. Its file names `self`.
local function variables_at(level)
    local call, variables = own_source and debug.getinfo(level + 1, "fS"), {}
    local function add(name, value)
        if type(value) == "table" then
            local file = is_vague[name] and call.source:match("^@.-([%w_]+)%.%w+$")
            variables[#variables + 1] = { value, file or name:match("^%a[%w_][%w_]+") }
        end
        return name
    end
    local locals, upvalues = 1, 1
    while call and call.func and add(debug.getlocal(level + 1, locals)) do
        locals = locals + 1
    end
    while call and call.func and add(debug.getupvalue(call.func, upvalues)) do
        upvalues = upvalues + 1
    end
    return variables
end

---@param entity table
---@return (fun(): boolean?)? Reads it anew each time. Nil once the game has taken its component away.
local function find_grounded(entity)
    for i = 0, #component_keys do
        local component = component_keys[i]
        for _, key in ipairs(grounded_keys) do
            local holder = component and rawget(entity, component) or not component and entity
            if type(holder) == "table" and type(rawget(holder, key)) == "boolean" then
                return function()
                    local now = not component and entity or rawget(entity, component)
                    if type(now) == "table" then
                        return rawget(now, key) and true or false
                    end
                end
            end
        end
    end
    return nil
end

---@param entity table
---@return (fun(): any, any)? Reads it anew each time.
local function find_velocity(entity)
    for _, key in ipairs(velocity_vectors) do
        local x, y = pair_of(rawget(entity, key))
        if type(x) == "number" and type(y) == "number" then
            return function() return pair_of(rawget(entity, key)) end
        end
    end
    for i = 2, #velocity_keys, 2 do
        local x, y = velocity_keys[i - 1], velocity_keys[i]
        if type(rawget(entity, x)) == "number" and type(rawget(entity, y)) == "number" then
            return function() return rawget(entity, x), rawget(entity, y) end
        end
    end
    return nil
end

---@class GrazeProperties The plain fields of an entity.
---@field slots table<any, integer|false> The place of each key's value in `texts`, or false if it is left out.
---@field values table<any, any> By key.
---@field count integer? Of `values`, or -1 if a key has come and so another may have gone unnoticed.
---@field texts string[] The parts of the JSON: a comma, a key and a value for each, which may be empty, in braces.
---@field text string?

---@param properties GrazeProperties
---@param entity table
local function admit_keys(properties, entity)
    local slots, texts, fresh = properties.slots, properties.texts, {}
    for key, value in next_key, entity do
        if slots[key] == nil then
            slots[key] = false
            fresh[tostring(key)] = type(key) == "string" and is_plain(value) and not is_no_property[key] or nil
        end
    end
    for _, key in ipairs(sorted_keys(fresh)) do
        local last = #texts
        if last < 3 * MOST_PROPERTIES then
            slots[key], texts[last], texts[last + 1], texts[last + 2], texts[last + 3] = last + 2, "", "", "", "}"
        end
    end
end

---@param properties GrazeProperties
---@param key string
---@param value any
local function set_property(properties, key, value)
    local texts, slot, is_kept = properties.texts, properties.slots[key], is_plain(value)
    properties.values[key], properties.text, texts[slot] = value, nil, is_kept and property_text(value) or ""
    if is_kept == (texts[slot - 1] == "") then
        texts[slot - 1] = is_kept and quoted(key) .. ":" or ""
        local comma = ""
        for i = 4, #texts - 1, 3 do
            texts[i - 2] = texts[i] ~= "" and comma or ""
            comma = texts[i] ~= "" and "," or comma
        end
    end
end

---@param properties GrazeProperties
---@param entity table
---@return string As JSON.
local function read_properties(properties, entity)
    local slots, values, count = properties.slots, properties.values, 0
    for key, value in next_key, entity do
        local slot = slots[key]
        if slot == nil then
            admit_keys(properties, entity)
            slot = slots[key]
        end
        if slot then
            count = count + 1
            if value ~= values[key] then
                properties.count = values[key] == nil and -1 or properties.count
                set_property(properties, key, value)
            end
        end
    end
    if count ~= properties.count then
        properties.count = count
        for key in next_key, values do
            if rawget(entity, key) == nil then
                set_property(properties, key, nil)
            end
        end
    end
    properties.text = properties.text or concat(properties.texts)
    return properties.text
end

-- An adopted world ----------------------------------------------------------------------------------------------------

---@class GrazeThing An item of bump.lua, or a fixture.
---@field key any What the engine knows it by.
---@field entity any The game's own table or name for it.
---@field id string?
---@field kind GrazeKind?
---@field is_body boolean? The engine moves it with collision. All else is part of the level, and is not audited.
---@field was_body boolean? As its id was first written, which cannot be changed.
---@field is_solid boolean?
---@field is_reformed boolean? Its shape or its role may have changed.
---@field is_needed boolean? Something in the trace speaks of it.
---@field is_limb boolean? One of a body's several fixtures, and not the one that it stands on.
---@field is_restless boolean? It is part of the level, but the engine may move it.
---@field inherits boolean? Its id was another's.
---@field ignoring string? As last written.
---@field x number
---@field y number
---@field moved boolean? In this frame, as are the next eight.
---@field corners number[]? Of its way: x1, y1, x2, y2 and so on.
---@field wanted_x number?
---@field wanted_y number?
---@field teleport boolean?
---@field where string?
---@field weight number? How much the line in `where` did to it.
---@field met GrazeMeeting[]?
---@field gone boolean?
---@field through GrazeThing[]? What it was let through, the last time that the engine moved it.
---@field said GrazeEntry? What the game has said of it.
---@field said_properties GrazeWritten?
---@field properties GrazeProperties?
---@field age integer Frames in which it was written.
---@field grounded (fun(): boolean?)?
---@field velocity (fun(): any, any)?
---@field [string] any What one engine needs.

---@alias GrazeMeeting { other: GrazeThing, nx: number?, ny: number?, where: string? } With a normal it is a block.
---@alias GrazeKind { name: string, count: integer, free: { id: string, tick: integer }[], [string]: any }

---@class GrazeCast The things of a world, and what became of them in this frame.
---@field recorder GrazeRecorder
---@field world any
---@field things table<any, GrazeThing> By key.
---@field by_id table<string, GrazeThing|false> False for an id that has been used.
---@field kinds table<string, GrazeKind>
---@field busy GrazeThing[] What has to be looked at in this frame.
---@field postponed { key: string, members: GrazeWritten, a: GrazeThing?, b: GrazeThing? }[]
---@field keys { [1]: string, [2]: string[] }[] Each input with its keys.
---@field globals table<table, string>?
---@field clock number Seconds.
---@field step number? Seconds that this frame took, as far as the recorder knows.
---@field last_time number?
---@field active boolean? The world has been used in this frame.
---@field has_moved boolean?
---@field idle_frames integer
---@field ended_by_game boolean?
---@field closed boolean?
---@field engine GrazeEngine
---@field [string] any What one engine needs.
local Cast = {}
Cast.__index = Cast

---@class GrazeEngine
---@field attach fun(cast: GrazeCast)
---@field find fun(cast: GrazeCast, key: any): GrazeThing?
---@field survey fun(cast: GrazeCast) Brings the things up to date as a frame ends.
---@field form fun(cast: GrazeCast, thing: GrazeThing): GrazeEntry
---@field motion fun(cast: GrazeCast, thing: GrazeThing): number?, number?, number? vx, vy and angle.

local SAME_PLACE = 1e-6 -- px
local FAR_AWAY = 64 -- px. To be put down that far off is a respawn or a portal, not a step of the way.
local PLACED = 1e9 -- A line that sets a place outweighs any that asks for a move, since nothing checks it.
local PATIENCE = 600 -- Frames in which nothing has moved yet.
local usual_keys = { left = "left a", right = "right d", up = "up w", down = "down s", jump = "space" }

---@param thing GrazeThing
---@param x number
---@param y number
local function step_to(thing, x, y)
    if abs(x - thing.x) + abs(y - thing.y) > SAME_PLACE then
        if thing.moved then
            local corners = thing.corners or {}
            local count = min(#corners, 2 * MOST_REPEATS)
            corners[count + 1], corners[count + 2], thing.corners = thing.x, thing.y, corners
        end
        thing.moved = true
    end
    thing.x, thing.y = x, y
end

---@param thing GrazeThing
---@param where string?
---@param weight number
local function blame(thing, where, weight)
    if not thing.weight or weight > thing.weight then
        thing.where, thing.weight = where, weight
    end
end

---@param thing GrazeThing
---@param other GrazeThing
---@param where string?
---@param nx number?
---@param ny number?
local function meet(thing, other, where, nx, ny)
    local met = thing.met or {}
    for i = 1, #met do
        if met[i].other == other and met[i].nx == nx and met[i].ny == ny then
            return
        end
    end
    met[#met + 1], thing.met = { other = other, where = where, nx = nx, ny = ny }, met
    other.is_needed = true
end

---@param thing GrazeThing
---@param other GrazeThing
---@return boolean
local function was_blocked(thing, other)
    for _, meeting in ipairs(thing.met or {}) do
        if meeting.other == other and meeting.nx then
            return true
        end
    end
    return false
end

---@param thing GrazeThing
function Cast:wake(thing)
    if not thing.is_busy then
        thing.is_busy, self.busy[#self.busy + 1] = true, thing
    end
end

---@param thing GrazeThing
function Cast:reform(thing)
    thing.is_reformed = true
    self:wake(thing)
end

---@param key any
---@param entity any
---@param x number
---@param y number
---@return GrazeThing
function Cast:admit(key, entity, x, y)
    local thing = { key = key, entity = entity, x = x, y = y, age = 0, moved = true }
    self.things[key] = thing
    self:reform(thing)
    return thing
end

---@param thing GrazeThing
function Cast:dismiss(thing)
    thing.gone = true
    self:wake(thing)
end

---Puts it there with no collision.
---@param thing GrazeThing
---@param x number
---@param y number
function Cast:place(thing, x, y)
    local far = max(abs(x - thing.x), abs(y - thing.y)) * (self.recorder.header.scale or 1) >= FAR_AWAY
    step_to(thing, x, y)
    if far or not thing.id then
        thing.teleport, thing.corners, thing.wanted_x = thing.id ~= nil, nil, nil
    end
    self:wake(thing)
end

---@param thing GrazeThing
---@return GrazeKind
function Cast:kind_of(thing)
    if not thing.kind then
        self.globals = self.globals or global_names()
        local own = name_of(thing.entity, self.globals)
        local name = own or thing.stand_in_name or (thing.is_body or thing.is_limb) and "body"
            or thing.is_sensor and "sensor" or "wall"
        if thing.is_limb then
            name = thing.own_name or name .. (thing.is_sensor and "_sensor" or "_part")
        end
        self.kinds[name] = self.kinds[name] or { name = name, count = 0, free = {}, is_named = own ~= nil }
        thing.kind = self.kinds[name]
    end
    return thing.kind
end

---A trace's memory grows with its ids, so those of bodies are used again, though not in the very next frame.
---@param thing GrazeThing
function Cast:give_id(thing)
    local kind, id = self:kind_of(thing), nil
    if thing.is_body and kind.free[1] and kind.free[1].tick < self.recorder.frame.tick - 1 then
        id, thing.inherits = table.remove(kind.free, 1).id, true
    end
    while not id do
        kind.count = kind.count + 1
        id = kind.name .. (kind.count > 1 and kind.count or "")
        if self.by_id[id] ~= nil or self.recorder.known[id] or self.recorder.glyphs[id] or id == "bounds" then
            id = nil
        end
    end
    thing.id, thing.was_body, thing.age, thing.is_reformed, self.by_id[id] = id, thing.is_body, 0, true, thing
end

---@param thing GrazeThing
function Cast:take_id(thing)
    local known = self.recorder.known[thing.id] or {}
    -- A trace cannot take back these, so the next thing with the id would have them too.
    if thing.was_body and not thing.said and known.grounded == nil and not known.angle then
        table.insert(thing.kind.free, { id = thing.id, tick = self.recorder.frame.tick })
    end
    self.recorder:remove(thing.id)
    self.by_id[thing.id] = false
end

---@param key any
---@return GrazeThing?
function Cast:find(key)
    return key ~= nil and not self.closed and (self.engine.find(self, key) or self.by_id[key]) or nil
end

---@param key any
---@param fields any
---@return boolean Whether it was meant for this world.
function Cast:amend(key, fields)
    local thing, is_object = self:find(key), type(key) == "table" or type(key) == "userdata"
    if thing then
        local entry, properties = entry_of(fields_of(fields))
        thing.said = merged(thing.said, entry)
        thing.said_properties = properties or thing.said_properties
        self:wake(thing)
    elseif is_object and not self.closed then
        self.recorder:warn("body() or wall() was given an object that is not in the world. Add it to the world first.")
    end
    return thing ~= nil or is_object
end

---@param key string
---@param members GrazeWritten
---@param a any
---@param b any
function Cast:postpone(key, members, a, b)
    local item = { key = key, members = members, a = self:find(a), b = self:find(b) }
    for _, thing in each({ item.a, item.b }) do
        thing.is_needed = true
    end
    self.postponed[min(#self.postponed + 1, LONGEST_LIST)] = item
end

function Cast:restart()
    self.by_id, self.postponed = {}, {}
    for _, kind in each(self.kinds) do
        kind.count, kind.free = 0, {}
    end
    for _, thing in ipairs(self:in_order()) do
        thing.id = nil
        self:reform(thing)
    end
end

---@return GrazeThing[] From the top left, since Lua's own order differs from run to run.
function Cast:in_order()
    local things = {}
    for _, thing in each(self.things) do
        things[#things + 1] = thing.x == thing.x and thing.y == thing.y and thing or nil
    end
    table.sort(things, function(a, b) return a.y < b.y or a.y == b.y and a.x < b.x end)
    return things
end

---@param thing GrazeThing
---@param known GrazeEntry
---@param written GrazeWritten
local function write_entity(thing, known, written)
    local properties = thing.properties or { slots = {}, values = {}, texts = { "{", "}" } }
    local text = read_properties(properties, thing.entity)
    thing.properties = properties
    if text ~= (known.properties or "{}") and not thing.said_properties then
        known.properties, written.properties = text, text
    end
    local grounded = thing.grounded
    if grounded then
        grounded = grounded()
        if grounded ~= nil and grounded ~= known.grounded then
            known.grounded, written.grounded = grounded, json(grounded)
        end
    end
end

---@param thing GrazeThing
---@param written GrazeWritten
local function write_way(thing, written)
    local x, y, corners = thing.wanted_x, thing.wanted_y, thing.corners
    if x and abs(x - thing.x) + abs(y - thing.y) > SAME_PLACE then
        written.wanted = pair_text(x, y)
    end
    if corners then
        written.via = pairs_text(corners)
    end
    if thing.teleport then
        written.teleport, written.has_rare = "true", ""
    end
    written.where = thing.where or nil
end

---@param thing GrazeThing
function Cast:write_said(thing)
    local said, properties = thing.said, thing.properties
    if thing.said_properties then
        local members = {}
        for key, value in each(properties and properties.values or {}) do
            members[key] = is_plain(value) and property_text(value) or nil
        end
        said.properties = object_of(merged(members, thing.said_properties))
    end
    self.recorder:update(thing.id, said)
    for key in each(one_frame_only) do
        said[key] = nil
    end
    said.x, said.y, said.angle = nil, nil, nil -- From the next frame on, the engine knows better.
end

---@param thing GrazeThing
---@return string? As JSON.
local function ignored_by(thing)
    local ids = merged(thing.ignored_tags)
    for _, other in ipairs(thing.through or {}) do
        local would_block = other.is_solid or other.is_body and thing.is_solid
        if other.id and would_block and not other.gone and not was_blocked(thing, other) then
            ids[other.id] = true
        end
    end
    return next(ids) and json(sorted_keys(ids))
end

---Writes what seldom changes.
---@param thing GrazeThing
function Cast:write_form(thing)
    local known, entry = self.recorder.known[thing.id] or {}, self.engine.form(self, thing)
    if thing.is_body then
        thing.ignoring = ignored_by(thing)
        entry.ignores = thing.ignoring or (thing.inherits or known.ignores) and "[]" or nil
    else
        entry.static = true
    end
    if thing.inherits or known.solid ~= nil or thing.is_solid == (thing.is_body or false) then
        entry.solid = thing.is_solid
    end
    if thing.inherits then
        entry.properties, entry.one_way = "{}", entry.one_way or false
    end
    for key in each(thing.said or {}) do
        entry[key] = nil
    end
    self.recorder:update(thing.id, entry)
    thing.is_reformed, thing.inherits = nil, nil
end

---This runs for every body in every frame, so it spares itself the general way of Recorder:update().
---@param thing GrazeThing
---@param known GrazeEntry
---@param written GrazeWritten
function Cast:write_motion(thing, known, written)
    local x, y, vx, vy, angle = thing.x, thing.y, self.engine.motion(self, thing)
    if x ~= known.x then
        known.x, written.x = x, number_text(x)
    end
    if y ~= known.y then
        known.y, written.y = y, number_text(y)
    end
    if vx and vx ~= known.vx then
        known.vx, written.vx = vx, number_text(vx)
    end
    if vy and vy ~= known.vy then
        known.vy, written.vy = vy, number_text(vy)
    end
    if angle and angle ~= known.angle then
        known.angle, written.angle = angle, number_text(angle)
    end
end

---@param thing GrazeThing
function Cast:write(thing)
    local id, age, is_body, bodies = thing.id, thing.age, thing.is_body, self.recorder.frame.bodies
    if thing.is_reformed or thing.through or thing.ignoring then
        self:write_form(thing)
    end
    local known = self.recorder.known[id]
    local written = bodies[id] or { x = nil, y = nil, vx = nil, vy = nil, where = nil } -- Room for eight.
    self:write_motion(thing, known, written)
    if type(thing.entity) == "table" then
        -- A game may set the field only at the first landing.
        if (age < 4 or age % 16 == 0) and is_body and not thing.grounded and not thing.is_limb then
            thing.grounded = find_grounded(thing.entity)
        end
        write_entity(thing, known, written)
    end
    if is_body then
        write_way(thing, written)
    end
    bodies[id], thing.age = next(written) and written, age + 1
    if thing.said then
        self:write_said(thing)
    end
end

---@param thing GrazeThing
function Cast:write_contacts(thing)
    for _, meeting in ipairs(thing.met) do
        local other = meeting.other
        if other.id and (thing.is_body or other.is_body) then
            local normal = meeting.nx and ',"normal":' .. pair_text(meeting.nx, meeting.ny) or ""
            local where = meeting.where and ',"where":' .. meeting.where or ""
            self.recorder:add("contacts",
                '{"a":' .. quoted(thing.id) .. ',"b":' .. quoted(other.id) .. normal .. where .. "}")
        end
    end
end

---A newcomer that has not moved waits for one frame, since most bodies first move in the frame after their birth.
---@param thing GrazeThing
function Cast:settle_role(thing)
    if thing.id and thing.is_body ~= thing.was_body then
        self:take_id(thing)
        thing.id, thing.kind = nil, thing.kind.is_named and thing.kind or nil
    end
    local waits = thing.may_wait and not thing.is_body and not thing.is_needed and self.recorder.frame.tick > 0
    if not thing.id and not waits then
        self:give_id(thing)
    end
    thing.may_wait = nil
end

---@param thing GrazeThing
function Cast:rest(thing)
    -- Not nil, since a table whose keys come and go is rehashed again and again.
    thing.moved, thing.corners, thing.wanted_x, thing.teleport = not thing.id, false, false, false
    thing.where, thing.weight, thing.met, thing.is_busy, thing.moves = false, false, false, false, false
    if thing.gone then
        self.things[thing.key] = self.things[thing.key] ~= thing and self.things[thing.key] or nil
        if thing.id then
            self:take_id(thing)
        end
    elseif thing.is_body or thing.is_restless or not thing.id then
        self:wake(thing)
    end
end

function Cast:write_postponed()
    for _, item in ipairs(self.postponed) do
        item.members.a = item.a and item.a.id and quoted(item.a.id) or item.members.a
        item.members.b = item.b and item.b.id and quoted(item.b.id) or item.members.b
        self.recorder:add(item.key, object_of(item.members))
    end
    self.postponed = {}
end

function Cast:write_keys()
    local keyboard = love_module("keyboard")
    for _, binding in ipairs(keyboard and not self.recorder.frame.lists.input and self.keys or {}) do
        local held = false
        for _, key in ipairs(binding[2]) do
            held = held or keyboard.isDown(key)
        end
        if held then
            self.recorder:input(binding[1])
        end
    end
end

function Cast:write_all()
    self.engine.survey(self)
    local busy = self.busy
    for _, thing in ipairs(busy) do
        if thing.is_reformed then
            self:settle_role(thing)
        end
    end
    for _, thing in ipairs(busy) do
        if thing.id then
            self:write(thing)
            if thing.met then
                self:write_contacts(thing)
            end
        end
    end
    self:write_postponed()
    self:write_keys()
    self.busy, self.globals = {}, nil
    for _, thing in ipairs(busy) do
        self:rest(thing)
    end
end

---A fault here must not end the game.
---@param action fun(cast: GrazeCast, ...: any)
---@param ... any
function Cast:guard(action, ...)
    local done, fault = pcall(action, self, ...)
    if not done then
        self.closed = true
        self.recorder:warn("recording has stopped, because the world could not be read: " .. tostring(fault))
    end
end

---@param time number? The game's own.
function Cast:end_frame(time)
    local recorder = self.recorder
    self.clock = self.clock + (self.step or 0)
    time = time or self.step and not recorder.header.tick_rate and self.clock or nil
    self.step = time and self.last_time and time - self.last_time or time and self.step
        or 1 / (recorder.header.tick_rate or 60)
    if not self.closed then
        self:guard(self.write_all)
    end
    self.step, self.active, self.last_time = nil, nil, time
    recorder:finish(time)
end

---Ends the frame if the world was used in it, so that a pause or a menu leaves no frames.
function Cast:catch_up()
    if self.active and not self.ended_by_game and not self.closed then
        self:end_frame()
    end
end

---@param dt any What love.update was given.
function Cast:after_update(dt)
    if self.active and not self.ended_by_game then
        self.step = self.step or type(dt) == "number" and dt > 0 and dt or nil
        self:catch_up()
    end
    self.idle_frames = self.has_moved and 0 or self.idle_frames + 1
    if self.idle_frames == PATIENCE then
        self.recorder:warn(NOTHING_MOVED)
    end
    self.recorder:watch_key()
end

-- bump.lua ------------------------------------------------------------------------------------------------------------

-- Only the game's filters know what is solid. They may have effects, so they are overheard and never asked.
local Bump = {}

local blocking_responses = set_of(words("slide touch bounce"))
local MOST_CHECKS = 8 -- Of one thing, that may yet turn out to be its move.
local is_hero = set_of(words("player hero"))

---@class GrazeCheck One call of world:check().
---@field thing GrazeThing
---@field x number Where it ended.
---@field y number
---@field goal_x number
---@field goal_y number
---@field collisions table[]
---@field answers any[] Each item that the filter was asked about, and then its answer.
---@field count integer Of `answers`.
---@field where string?

---@param cast GrazeCast
---@param item any
---@return GrazeThing?
function Bump.find(cast, item)
    return cast.things[item]
end

---@param cast GrazeCast
---@param item any
---@param variables table[]? Of the function that added it.
function Bump.add(cast, item, variables)
    local x, y, w, h = cast.world:getRect(item)
    local thing = cast.things[item]
    if thing then
        cast:place(thing, x, y)
    else
        thing = cast:admit(item, item, x, y)
        thing.check_count = 0
        for _, variable in ipairs(variables or {}) do
            thing.stand_in_name = rawequal(variable[1], item) and variable[2] or thing.stand_in_name
        end
    end
    thing.w, thing.h, thing.is_reformed, thing.gone, thing.may_wait = w, h, true, nil, not thing.id
end

---@param thing GrazeThing
---@param left number
---@param top number
---@param right number
---@param bottom number
---@return boolean
local function overlaps(thing, left, top, right, bottom)
    return thing.x < right - SAME_PLACE and left + SAME_PLACE < thing.x + thing.w
        and thing.y < bottom - SAME_PLACE and top + SAME_PLACE < thing.y + thing.h
end

---A response of the game's own has blocked if the body did not get past the face that it touched.
---@param check GrazeCheck
---@param collision table
---@return boolean
local function is_block(check, collision)
    if blocking_responses[collision.type] or collision.type == "cross" then
        return collision.type ~= "cross"
    end
    local touch, normal = collision.touch, collision.normal
    return not collision.overlaps and (check.x - touch.x) * normal.x + (check.y - touch.y) * normal.y >= -SAME_PLACE
end

---@param check GrazeCheck
---@param item any
---@param answer any
---@return boolean? Whether the item stops the body. Nil if that is not known.
local function verdict_of(check, item, answer)
    if blocking_responses[answer] or not answer or answer == "cross" then
        return blocking_responses[answer] ~= nil
    end
    for _, collision in ipairs(check.collisions) do
        if collision.other == item then
            return is_block(check, collision)
        end
    end
    return nil
end

---Notes what a filter said of `other`. It is one-way if it stops bodies only from above, and lets the same kind in
---from elsewhere.
---@param cast GrazeCast
---@param other GrazeThing
---@param kind GrazeKind The body's.
---@param blocks boolean
---@param above boolean
function Bump.learn(cast, other, kind, blocks, above)
    local lesson = blocks and (above and "carries" or "bars") or above and "drops" or "admits"
    local taught = other[lesson]
    if not taught or not taught[kind] then
        other[lesson] = taught or {}
        other[lesson][kind], other.is_needed = true, other.is_needed or blocks
        other.is_one_way = not other.bars
            and (other.is_one_way or other.carries and other.carries[kind] and other.admits and other.admits[kind])
        cast:reform(other)
    end
end

---@param list any[]?
---@param item any
---@return boolean
local function holds(list, item)
    for i = 1, list and #list or 0 do
        if list[i] == item then
            return true
        end
    end
    return false
end

---@param check GrazeCheck
---@return number, number, number, number The left, top, right and bottom of all that the body swept.
local function swept_box(check)
    local thing = check.thing
    local left, top = min(thing.x, check.x), min(thing.y, check.y)
    local right, bottom = max(thing.x, check.x), max(thing.y, check.y)
    for _, collision in ipairs(check.collisions) do
        local touch = collision.touch
        left, top, right, bottom = min(left, touch.x), min(top, touch.y), max(right, touch.x), max(bottom, touch.y)
    end
    return left, top, right + thing.w, bottom + thing.h
end

---@param cast GrazeCast
---@param check GrazeCheck
function Bump.hear_filter(cast, check)
    local thing, answers = check.thing, check.answers
    local kind, before = cast:kind_of(thing), thing.through
    local through = thing.moves > 1 and before
    local left, top, right, bottom
    for i = 2, check.count, 2 do
        local other, blocks = cast.things[answers[i - 1]], verdict_of(check, answers[i - 1], answers[i])
        if other and blocks ~= nil then
            local above = thing.y + thing.h <= other.y + SAME_PLACE
            Bump.learn(cast, other, kind, blocks, above)
            if not blocks and not left then
                left, top, right, bottom = swept_box(check)
            end
            -- The audit knows the other ways through a one-way platform, and can tell a slip from them.
            if not blocks and (other.is_lift or overlaps(other, left, top, right, bottom))
                and (not other.is_one_way or above or holds(before, other)) and not holds(through, other) then
                through = through or {}
                through[#through + 1] = other
            end
        end
    end
    thing.through = through
end

---Keeps a move with the velocity that it came from, since only that shows the velocity's unit.
---@param thing GrazeThing
---@param dx number
---@param dy number
local function sample_velocity(thing, dx, dy)
    if not thing.velocity and type(thing.entity) == "table" and (thing.age < 4 or thing.age % 16 == 0) then
        thing.velocity = find_velocity(thing.entity)
    end
    if thing.velocity then
        local vx, vy = thing.velocity()
        local speed = abs(dx) > abs(dy) and vx or vy
        if type(speed) == "number" and speed ~= 0 and max(abs(dx), abs(dy)) > SAME_PLACE then
            thing.sample = (abs(dx) > abs(dy) and dx or dy) / speed
        end
    end
end

---The game has moved a body as the check said.
---@param cast GrazeCast
---@param check GrazeCheck
function Bump.commit(cast, check)
    local thing = check.thing
    local dx, dy = check.goal_x - thing.x, check.goal_y - thing.y
    if not thing.has_moved then
        thing.has_moved, thing.is_body, thing.is_reformed, cast.has_moved = true, true, true, true
    end
    thing.moves = (thing.moves or 0) + 1
    if thing.moves > 1 then
        cast.recorder:check_repeats(thing.moves)
    end
    Bump.hear_filter(cast, check)
    if not thing.unit then
        sample_velocity(thing, dx, dy)
    end
    -- What earlier moves of this frame fell short by still counts, as when x and y are moved in turn.
    thing.wanted_x, thing.wanted_y = check.goal_x + (thing.wanted_x and thing.short_x or 0),
        check.goal_y + (thing.wanted_x and thing.short_y or 0)
    thing.short_x, thing.short_y = thing.wanted_x - check.x, thing.wanted_y - check.y
    for _, collision in ipairs(check.collisions) do
        local other, normal = cast.things[collision.other], is_block(check, collision) and collision.normal
        if normal and not collision.overlaps then
            step_to(thing, collision.touch.x, collision.touch.y)
        end
        if other then
            meet(thing, other, check.where, normal and normal.x or nil, normal and normal.y or nil)
        end
    end
    step_to(thing, check.x, check.y)
    blame(thing, check.where, abs(dx) + abs(dy))
    cast:wake(thing)
end

---A check that no move followed only asked. What the body overlapped then is all that truly happened.
---@param cast GrazeCast
---@param check GrazeCheck
function Bump.drop_check(cast, check)
    for _, collision in ipairs(check.collisions) do
        local other = collision.overlaps and not is_block(check, collision) and cast.things[collision.other]
        if other then
            meet(check.thing, other, check.where)
            check.thing.is_needed = true
            cast:wake(check.thing)
        end
    end
end

---Of a thing's checks, the one that ended nearest to its new place is the move. A game may round what that gave.
---@param cast GrazeCast
---@param thing GrazeThing
---@param x number?
---@param y number?
function Bump.settle_checks(cast, thing, x, y)
    local checks, count, best, least = thing.checks, thing.check_count, nil, 1 - SAME_PLACE
    thing.check_count = 0
    for i = 1, x and count or 0 do
        local off = max(abs(x - checks[i].x), abs(y - checks[i].y))
        if off <= least then
            best, least = checks[i], off
        end
    end
    for i = 1, count do
        if checks[i] ~= best then
            Bump.drop_check(cast, checks[i])
        end
    end
    if best then
        Bump.commit(cast, best)
        thing.x, thing.y = x, y
    end
end

---@param cast GrazeCast
---@param item any
---@param where string?
function Bump.update(cast, item, where)
    local thing = cast.things[item]
    local x, y, w, h = cast.world:getRect(item)
    if thing and thing.check_count > 0 then
        Bump.settle_checks(cast, thing, x, y)
    end
    if thing and (x ~= thing.x or y ~= thing.y or w ~= thing.w or h ~= thing.h) then
        blame(thing, where, PLACED + abs(x - thing.x) + abs(y - thing.y))
        cast:place(thing, x, y)
        thing.w, thing.h, thing.is_reformed, thing.is_lift = w, h, true, not thing.is_body and thing.id ~= nil
    end
end

---@param cast GrazeCast
---@param thing GrazeThing
---@return GrazeCheck One that is free. They are used again, to spare the garbage collector.
function Bump.free_check(cast, thing)
    local checks = thing.checks or {}
    if thing.check_count == MOST_CHECKS then
        Bump.drop_check(cast, checks[1])
        checks[MOST_CHECKS], thing.check_count = table.remove(checks, 1), MOST_CHECKS - 1
    end
    if not thing.is_checked then
        thing.is_checked, cast.checked[#cast.checked + 1], cast.active = true, thing, true
    end
    local check = checks[thing.check_count + 1] or { thing = thing, answers = {} }
    checks[thing.check_count + 1], thing.checks = check, checks
    return check
end

---@param cast GrazeCast
---@param check function The world's own.
---@return function
function Bump.watch_check(cast, check)
    local answers, count, filter = {}, 0, nil
    local function overhear(item, other)
        local answer = "slide"
        if filter then
            answer = filter(item, other)
        end
        answers[count + 1], answers[count + 2], count = other, answer or false, count + 2
        return answer
    end
    return function(world, item, goal_x, goal_y, own_filter, ...)
        local thing = not cast.closed and cast.things[item]
        if not thing then
            return check(world, item, goal_x, goal_y, own_filter, ...)
        end
        local where = cast.moving == item and cast.moving_line or cast.recorder:where()
        -- A filter or a response may itself move something.
        local outer_answers, outer_count, outer_filter = answers, count, filter
        local own = Bump.free_check(cast, thing)
        answers, count, filter = own.answers, 0, own_filter
        local x, y, collisions, length = check(world, item, goal_x, goal_y, overhear, ...)
        own.x, own.y, own.goal_x, own.goal_y = x, y, goal_x or thing.x, goal_y or thing.y
        own.collisions, own.count, own.where = collisions, count, where
        thing.check_count = thing.check_count + (thing.checks[thing.check_count + 1] == own and 1 or 0)
        answers, count, filter = outer_answers, outer_count, outer_filter
        return x, y, collisions, length
    end
end

---@param cast GrazeCast
function Bump.attach(cast)
    local world, recorder = cast.world, cast.recorder
    local add, remove, update, move = world.add, world.remove, world.update, world.move
    local function after(action, item, detail, ...)
        if not cast.closed then
            cast.active = true
            cast:guard(action, item, detail)
        end
        return ...
    end
    world.check = Bump.watch_check(cast, world.check)
    function world.add(own, item, ...)
        return after(Bump.add, item, not cast.closed and variables_at(2) or nil, add(own, item, ...))
    end
    function world.remove(own, item, ...)
        return after(Bump.remove, item, nil, remove(own, item, ...))
    end
    function world.update(own, item, ...)
        local where = cast.moving == item and cast.moving_line or recorder:where()
        cast.moving = false
        return after(Bump.update, item, where, update(own, item, ...))
    end
    -- It goes on to check() and update(), which could not tell the game's line from its own.
    function world.move(own, item, ...)
        cast.moving, cast.moving_line = item, recorder:where()
        return move(own, item, ...)
    end
    cast.checked = {}
    Bump.add_all(cast)
end

---@param cast GrazeCast
---@param item any
function Bump.remove(cast, item)
    if cast.things[item] then
        cast:dismiss(cast.things[item])
    end
end

---@param cast GrazeCast
function Bump.add_all(cast)
    for _, item in ipairs((cast.world:getItems())) do
        Bump.add(cast, item)
    end
    cast.busy = cast:in_order()
end

---What no filter has spoken of is taken to be like its kind, or else solid, unless it moves or appeared over a body.
---@param thing GrazeThing
---@return boolean
local function is_solid(thing)
    if thing.carries or thing.bars then
        return true
    end
    return not (thing.drops or thing.admits or thing.is_body or thing.is_lift or thing.is_doubted
        or thing.kind.passes and not thing.kind.blocks)
end

---@param cast GrazeCast
---@param thing GrazeThing
---@param bodies GrazeThing[]
function Bump.greet(cast, thing, bodies)
    for _, body in ipairs(bodies) do
        thing.is_doubted = thing.is_doubted or overlaps(thing, body.x, body.y, body.x + body.w, body.y + body.h)
    end
    -- A hero who has not moved yet is no wall.
    thing.is_body = is_hero[cast:kind_of(thing).name:lower()] and true
end

---@param cast GrazeCast
---@param kind GrazeKind
---@param lesson "blocks"|"passes"
function Bump.generalise(cast, kind, lesson)
    if kind.is_named and not kind[lesson] then
        kind[lesson] = true
        for _, thing in each(cast.things) do
            if thing.kind == kind then
                cast:reform(thing)
                thing.is_solid = is_solid(thing)
            end
        end
    end
end

---@param things GrazeThing[]
---@return GrazeThing[]
local function bodies_in(things)
    local bodies = {}
    for _, thing in ipairs(things) do
        bodies[#bodies + 1] = thing.is_body and thing or nil
    end
    return bodies
end

---@param cast GrazeCast
function Bump.drop_checks(cast)
    for _, thing in ipairs(cast.checked) do
        if thing.check_count > 0 then
            Bump.settle_checks(cast, thing)
        end
        thing.is_checked = false
    end
    cast.checked = {}
end

---@param cast GrazeCast
function Bump.survey(cast)
    Bump.drop_checks(cast)
    local bodies
    for _, thing in ipairs(cast.busy) do
        if thing.is_reformed then
            if not thing.id and not thing.is_body then
                bodies = bodies or bodies_in(cast.busy)
                Bump.greet(cast, thing, bodies)
            end
            if thing.carries or thing.bars or thing.drops or thing.admits then
                Bump.generalise(cast, cast:kind_of(thing), (thing.carries or thing.bars) and "blocks" or "passes")
            end
            thing.is_solid = is_solid(thing)
        end
    end
end

---A field such as `dx` may be px a second, px a tick or a direction, so a velocity counts once a move bears it out.
---@param cast GrazeCast
---@param thing GrazeThing
---@return number? What turns the game's numbers into the header's unit.
function Bump.velocity_factor(cast, thing)
    local sample = thing.sample
    if sample and not thing.unit then
        thing.unit = abs(sample - 1) < 0.01 and "per_tick"
            or sample > cast.step / 9 and sample < cast.step * 1.25 and "per_second" or nil
        thing.sample = nil
    end
    if not thing.unit or thing.unit == cast.recorder.header.velocity then
        return thing.unit and 1
    end
    return thing.unit == "per_second" and cast.step or cast.step > 0 and 1 / cast.step or nil
end

---@param cast GrazeCast
---@param thing GrazeThing
---@return number?, number?
function Bump.motion(cast, thing)
    local factor = thing.velocity and Bump.velocity_factor(cast, thing)
    if factor then
        local vx, vy = thing.velocity()
        return type(vx) == "number" and vx * factor or 0, type(vy) == "number" and vy * factor or 0
    end
end

---@param cast GrazeCast
---@param thing GrazeThing
---@return GrazeEntry
function Bump.form(cast, thing)
    local entry, known = { shape = '"rect"', w = thing.w, h = thing.h }, cast.recorder.known[thing.id]
    if thing.is_one_way or known and known.one_way then
        entry.one_way = thing.is_one_way or false
    end
    return entry
end

-- love.physics --------------------------------------------------------------------------------------------------------

local Physics = {}

local physics_casts = weak_table("kv") -- By world.
local is_patched = {}
local PATROL = 16 -- Fixtures a frame.
local movers = {
    setPosition = PLACED, setX = PLACED, setY = PLACED, setTransform = PLACED,
    applyLinearImpulse = 2, setLinearVelocity = 1, applyForce = 1,
}

---@class GrazePush What the game last did to a body.
---@field step integer How many steps had been taken then. It acts in the next.
---@field x number The sum of the forces.
---@field y number
---@field weight number
---@field where string|false
---@field placed_in GrazeFrame? A new place, unlike a push, shows in the frame in which it is set.
---@field placed_where string?

---@type table<any, GrazePush> By body.
local pushes = weak_table("k")

---A level may have thousands of static bodies, so those are looked at only when the game has changed them.
---@param cast GrazeCast?
---@param body any
local function note_change(cast, body)
    if cast and not cast.closed and not cast.changed[body] then
        cast.changed[body], cast.changes[#cast.changes + 1] = true, body
    end
end

---@param method function Of a body or a fixture.
---@return function
local function watched_changer(method)
    return function(object, ...)
        if not object:isDestroyed() then
            local body = object.getBody and object:getBody() or object
            note_change(physics_casts[body:getWorld()], body)
        end
        return method(object, ...)
    end
end

---@param method function
---@param weight number
---@param is_force boolean
---@return function
local function watched_mover(method, weight, is_force)
    return function(body, ...)
        method(body, ...)
        local cast = physics_casts[body:getWorld()]
        if not cast or cast.closed then
            return
        end
        local push = pushes[body] or {}
        if push.step ~= cast.steps then
            pushes[body], push.step, push.x, push.y, push.weight, push.where = push, cast.steps, 0, 0, 0, false
        end
        if weight == PLACED then
            push.placed_in, push.placed_where = cast.recorder.frame, cast.recorder:where()
            note_change(cast, body)
        elseif weight >= push.weight then
            push.where, push.weight = cast.recorder:where(), weight
        end
        if is_force then
            local x, y = ...
            push.x, push.y = push.x + x, push.y + y
        end
    end
end

---All of LÖVE's objects of one type share a table of methods.
local function patch_methods()
    local bodies, fixtures = debug.getregistry().Body, debug.getregistry().Fixture
    for name, weight in each(movers) do
        bodies[name] = bodies[name] and watched_mover(bodies[name], weight, name == "applyForce")
    end
    for _, name in ipairs(words("destroy setActive setAngle setType")) do
        bodies[name] = watched_changer(bodies[name])
    end
    for _, name in ipairs(words("destroy setCategory setFilterData setGroupIndex setMask setSensor")) do
        fixtures[name] = watched_changer(fixtures[name])
    end
end

---@param fixture any
---@return any, string? The game's table for it, and its name. Those of a body speak for all its fixtures.
local function entity_of(fixture)
    local own, shared = fixture:getUserData(), fixture:getBody():getUserData()
    local entity = type(own) == "table" and own or type(shared) == "table" and shared or own or shared
    return entity, as_name(own) or as_name(shared)
end

---Notes the tables that have a body as `body` or `physics.body`, which are the entities of a game with no user data.
---@param owners table<any, table> By body: the table, and its name.
---@param holder table
---@param name string?
---@param depth integer How much further to look.
local function find_owners(owners, holder, name, depth)
    local component = rawget(holder, "physics")
    local body = rawget(type(component) == "table" and component or holder, "body")
    if type(body) == "userdata" then
        owners[body] = owners[body] or { holder, name }
        return
    end
    for key, value in next_key, depth > 0 and holder or {} do
        if type(key) == "string" and type(value) == "table" then
            find_owners(owners, value, key, depth - 1)
        end
    end
end

---@param cast GrazeCast
---@param thing GrazeThing
function Physics.identify(cast, thing)
    local entity, name = entity_of(thing.key)
    if type(entity) ~= "table" then
        if not cast.owners then
            cast.owners = {}
            for _, variable in ipairs(cast.makers) do
                find_owners(cast.owners, variable[1], variable[2], 1)
            end
            find_owners(cast.owners, _G, nil, 2)
        end
        local owner = cast.owners[thing.body] or {}
        entity, name = owner[1] or entity, name or owner[2]
    end
    thing.entity, thing.stand_in_name, thing.own_name = entity, name, as_name(thing.key:getUserData())
end

---@param new_fixture function LÖVE's own.
---@return function
local function watched_maker(new_fixture)
    return function(body, ...)
        local fixture = new_fixture(body, ...)
        local cast = physics_casts[body:getWorld()]
        note_change(cast, body)
        for _, variable in ipairs(cast and not cast.closed and variables_at(2) or {}) do
            if not cast.is_maker[variable[1]] then
                cast.is_maker[variable[1]], cast.makers[#cast.makers + 1], cast.owners = true, variable, nil
            end
        end
        return fixture
    end
end

---@param flat number[]
---@return number, number, number, number Left, top, right and bottom.
local function box_of(flat)
    local left, top, right, bottom = huge, huge, -huge, -huge
    for i = 2, #flat, 2 do
        left, right = min(left, flat[i - 1]), max(right, flat[i - 1])
        top, bottom = min(top, flat[i]), max(bottom, flat[i])
    end
    return left, top, right, bottom
end

---@param fixture any
---@return GrazeEntry, number, number Its shape, and the point of the body that is its x and y.
local function form_of(fixture)
    local shape, body = fixture:getShape(), fixture:getBody()
    if shape:getType() == "circle" then
        return { shape = '"circle"', r = shape:getRadius() }, shape:getPoint()
    end
    local points, is_polygon = { shape:getPoints() }, shape:getType() == "polygon"
    local left, top, right, bottom = box_of(points)
    -- A rect turns about its corner, so what tumbles is a polygon about its middle.
    local is_rect = is_polygon and #points == 8 and (body:getType() == "static" or body:isFixedRotation())
    for i = 2, #points, 2 do
        local x, y = points[i - 1], points[i]
        is_rect = is_rect and (x == left or x == right) and (y == top or y == bottom)
        points[i - 1], points[i] = x - (left + right) / 2, y - (top + bottom) / 2
    end
    if is_rect then
        return { shape = '"rect"', w = right - left, h = bottom - top }, left, top
    end
    return { shape = is_polygon and '"polygon"' or '"polyline"', points = pairs_text(points) },
        (left + right) / 2, (top + bottom) / 2
end

---@param cast GrazeCast
---@param fixture any
---@return GrazeThing
function Physics.thing_of(cast, fixture)
    local thing = cast.things[fixture]
    if not thing then
        local form, x, y = form_of(fixture)
        local body = fixture:getBody()
        thing = cast:admit(fixture, nil, body:getWorldPoint(x, y))
        thing.body, thing.form, thing.local_x, thing.local_y, thing.turns = body, form, x, y, not form.r
        Physics.identify(cast, thing)
        cast.fixtures[#cast.fixtures + 1] = thing
        thing.sibling, cast.by_body[body] = cast.by_body[body], thing
    end
    return thing
end

---@param cast GrazeCast
---@param key any A fixture, a body, or the user data of either.
---@return GrazeThing?
function Physics.find(cast, key)
    if type(key) == "userdata" and member(key, "typeOf") and not key:isDestroyed() then
        local fixture = key:typeOf("Body") and key:getFixtures()[1] or key
        for _, other in ipairs(key:typeOf("Body") and key:getFixtures() or {}) do
            fixture = other:isSensor() and fixture or other
        end
        return fixture:typeOf("Fixture") and Physics.thing_of(cast, fixture) or nil
    end
    if type(key) == "table" then
        Physics.find_newcomers(cast)
    end
    local found = cast.things[key]
    for _, thing in ipairs(type(key) == "table" and cast.fixtures or {}) do
        found = thing.entity == key and (not found or thing.is_body and not thing.is_limb) and thing or found
    end
    return found
end

---@param a integer
---@param b integer
---@return boolean
local function share_a_bit(a, b)
    while a > 0 and b > 0 do
        if a % 2 == 1 and b % 2 == 1 then
            return true
        end
        a, b = math.floor(a / 2), math.floor(b / 2)
    end
    return false
end

---Each set of categories, mask and group becomes a tag, with the tags that Box2D keeps it apart from.
---@param cast GrazeCast
---@param categories integer
---@param mask integer
---@param group integer
---@return table
function Physics.filter_of(cast, categories, mask, group)
    local tag = ("filter %d %d %d"):format(categories, mask, group)
    if not cast.filters[tag] then
        local own = { tag = tag, categories = categories, mask = mask, group = group, ignored = {} }
        cast.filters[tag] = own
        for _, other in each(cast.filters) do
            local meets = share_a_bit(categories, other.mask) and share_a_bit(mask, other.categories)
            if group ~= 0 and group == other.group then
                meets = group > 0
            end
            if not meets then
                own.ignored[other.tag], other.ignored[tag] = true, true
                cast.has_filters, cast.has_new_filters = true, true
            end
        end
    end
    return cast.filters[tag]
end

---@param cast GrazeCast
---@param thing GrazeThing
function Physics.read_role(cast, thing)
    local fixture, filter = thing.key, thing.filter
    local categories, mask, group = fixture:getFilterData()
    local is_sensor, kind = fixture:isSensor(), thing.body:getType()
    local is_body = not is_sensor and kind == "dynamic" and thing.form.shape ~= '"polyline"' or nil
    thing.is_restless = kind ~= "static"
    if not filter or categories ~= filter.categories or mask ~= filter.mask or group ~= filter.group
        or is_body ~= thing.is_body or is_sensor ~= thing.is_sensor then
        thing.filter = Physics.filter_of(cast, categories, mask, group)
        thing.is_body, thing.is_sensor = is_body, is_sensor
        -- Box2D lets dynamic bodies sink into each other for some steps, so only the level is held to be solid.
        thing.is_solid = not is_sensor and not is_body
        cast:reform(thing)
    end
end

---Between steps only the game moves things.
---@param cast GrazeCast
---@param thing GrazeThing
function Physics.read_place(cast, thing)
    local x, y = thing.body:getWorldPoint(thing.local_x, thing.local_y)
    local angle = thing.turns and thing.body:getAngle()
    if x ~= thing.x or y ~= thing.y or angle ~= thing.angle then
        cast:place(thing, x, y)
        thing.angle = angle
    end
end

---Of the fixtures of one body, only the lowest can be said to be on the ground.
---@param fixtures any[]
---@param cast GrazeCast
local function find_limbs(fixtures, cast)
    local lowest, bottom = nil, -huge
    for _, fixture in ipairs(fixtures) do
        local own = select(4, fixture:getBoundingBox())
        cast.things[fixture].is_limb = true
        if not fixture:isSensor() and own > bottom then
            lowest, bottom = cast.things[fixture], own
        end
    end
    if lowest then
        lowest.is_limb = nil
    end
end

---@param cast GrazeCast
---@param body any
function Physics.look_over(cast, body)
    local thing = cast.by_body[body]
    while thing do
        if not thing.gone then
            cast:wake(thing)
        end
        thing = thing.sibling
    end
    local fixtures, is_new = not body:isDestroyed() and body:isActive() and body:getFixtures() or {}, false
    for i = #fixtures, 1, -1 do
        is_new = not Physics.thing_of(cast, fixtures[i]).id or is_new
    end
    if is_new and #fixtures > 1 and body:getType() == "dynamic" then
        find_limbs(fixtures, cast)
    end
end

---A game may hold on to LÖVE's own functions from before record(), so a count that changes unannounced is heeded too.
---@param cast GrazeCast
function Physics.find_newcomers(cast)
    local changes, count = cast.changes, not cast.world:isDestroyed() and cast.world:getBodyCount()
    if count and count ~= cast.body_count and not (changes[1] and cast.body_count) then
        changes = cast.world:getBodies()
        for i = 1, math.floor(#changes / 2) do -- LÖVE lists the newest first.
            changes[i], changes[#changes + 1 - i] = changes[#changes + 1 - i], changes[i]
        end
    end
    cast.body_count = count
    if changes[1] then
        cast.changes, cast.changed = {}, {}
    end
    for _, body in ipairs(changes) do
        Physics.look_over(cast, body)
    end
end

---@param cast GrazeCast
---@param thing GrazeThing
---@return boolean
function Physics.lives(cast, thing)
    if not thing.gone and (thing.key:isDestroyed() or not thing.body:isActive()) then
        cast:dismiss(thing)
    end
    return not thing.gone
end

---@param cast GrazeCast
---@param thing GrazeThing
function Physics.look_at(cast, thing)
    if Physics.lives(cast, thing) then
        Physics.read_role(cast, thing)
        Physics.read_place(cast, thing)
    end
end

---Looks at a few more fixtures in each frame, for what was changed unannounced, and forgets those that are gone.
---@param cast GrazeCast
function Physics.patrol(cast)
    local fixtures = cast.fixtures
    for _ = 1, min(#fixtures, PATROL) do
        cast.beat = cast.beat % #fixtures + 1
        local thing = fixtures[cast.beat]
        if thing.gone then
            cast.by_body[thing.body] = not thing.body:isDestroyed() and cast.by_body[thing.body] or nil
            fixtures[cast.beat] = fixtures[#fixtures]
            fixtures[#fixtures] = nil
        elseif not thing.is_busy then
            Physics.look_at(cast, thing)
        end
    end
end

---@param cast GrazeCast
function Physics.survey(cast)
    Physics.find_newcomers(cast)
    for _, thing in ipairs(cast.busy) do
        Physics.look_at(cast, thing)
    end
    Physics.patrol(cast)
    for _, thing in ipairs(cast.has_new_filters and cast.fixtures or {}) do
        if not thing.gone then
            cast:reform(thing)
        end
    end
    Physics.read_lines(cast)
    cast.owners, cast.makers, cast.is_maker, cast.has_new_filters = nil, {}, {}, nil
end

---@param cast GrazeCast
function Physics.read_lines(cast)
    for _, thing in ipairs(cast.busy) do
        local push = pushes[thing.body]
        thing.where = push and push.placed_in == cast.recorder.frame and push.placed_where or thing.where
            or cast.step_line
        -- A game sets its user data after it has made the fixture.
        if not thing.id and not thing.gone then
            Physics.identify(cast, thing)
        end
    end
end

---Works out where the step would take it if nothing were in its way.
---@param cast GrazeCast
---@param thing GrazeThing
---@param dt number
function Physics.foresee(cast, thing, dt)
    local body, push = thing.body, pushes[thing.body]
    local vx, vy = body:getLinearVelocityFromLocalPoint(thing.local_x, thing.local_y)
    local share = body:getGravityScale()
    local ax, ay = cast.gravity_x * share, cast.gravity_y * share
    if push and push.step == cast.steps then
        local mass = body:getMass()
        ax, ay, thing.where = ax + push.x / mass, ay + push.y / mass, push.where
    end
    thing.free_x, thing.free_y = thing.x + (vx + ax * dt) * dt, thing.y + (vy + ay * dt) * dt
end

---@param cast GrazeCast
---@param dt number
function Physics.before_step(cast, dt)
    cast.gravity_x, cast.gravity_y = cast.world:getGravity()
    Physics.find_newcomers(cast)
    for _, thing in ipairs(cast.busy) do
        if not thing.filter and Physics.lives(cast, thing) then
            Physics.read_role(cast, thing)
        end
        if thing.is_body and Physics.lives(cast, thing) then
            Physics.read_place(cast, thing)
            Physics.foresee(cast, thing, dt)
            thing.through = false
        end
    end
    cast.steps = cast.steps + 1
end

---@param thing GrazeThing
---@param other GrazeThing
local function let_through(thing, other)
    thing.through, other.through = thing.through or {}, other.through or {}
    thing.through[#thing.through + 1] = thing.is_body and other or nil
    other.through[#other.through + 1] = other.is_body and thing or nil
end

---@param cast GrazeCast
---@param a GrazeThing
---@param b GrazeThing
---@param nx number? From a to b. Nil for a touch.
---@param ny number?
function Physics.meet(cast, a, b, nx, ny)
    if a.is_body and not (b.is_body and ny and ny < 0) then
        a, b, nx, ny = b, a, nx and 0 - nx, ny and 0 - ny
    end
    meet(b, a, nil, nx, ny)
    cast:wake(b)
    if nx then
        a.wanted_x, a.wanted_y, b.wanted_x, b.wanted_y = a.free_x, a.free_y, b.free_x, b.free_y
    end
end

---@param cast GrazeCast
---@param fixture any
---@return GrazeThing
function Physics.party(cast, fixture)
    local thing = Physics.thing_of(cast, fixture)
    if not thing.filter then
        Physics.read_role(cast, thing)
    end
    return thing
end

---Box2D says this with the bodies at the time of impact, which is a corner of their way.
---@param cast GrazeCast
---@param first any
---@param second any
---@param contact any
function Physics.begin_contact(cast, first, second, contact)
    local a, b = Physics.party(cast, first), Physics.party(cast, second)
    step_to(a, a.body:getWorldPoint(a.local_x, a.local_y))
    step_to(b, b.body:getWorldPoint(b.local_x, b.local_y))
    cast.begun[#cast.begun + 1] = { a, b, contact, contact:getNormal() }
end

---@param cast GrazeCast
---@param a GrazeThing
---@param b GrazeThing
---@param contact any
---@param nx number
---@param ny number
function Physics.read_contact(cast, a, b, contact, nx, ny)
    if a.is_sensor or b.is_sensor or contact:isDestroyed() then
        Physics.meet(cast, a, b)
    elseif contact:isEnabled() then
        Physics.meet(cast, a, b, nx, ny)
    else
        let_through(a, b)
    end
end

---@param cast GrazeCast
function Physics.read_contacts(cast)
    for _, begun in ipairs(cast.begun) do
        if begun[3]:isDestroyed() or not begun[3]:isTouching() then
            Physics.read_contact(cast, begun[1], begun[2], begun[3], begun[4], begun[5])
        end
    end
    for _, contact in ipairs(cast.world:getContacts()) do
        if contact:isTouching() then
            local first, second = contact:getFixtures()
            Physics.read_contact(cast, Physics.party(cast, first), Physics.party(cast, second), contact,
                contact:getNormal())
        end
    end
    cast.begun = {}
end

---The pairs that the game's contact filter has refused, and those that a joint keeps from colliding.
---@param cast GrazeCast
function Physics.read_refusals(cast)
    for thing, others in each(cast.refused) do
        for other in each(others) do
            others[other] = not other.gone or nil
            let_through(thing, other)
        end
        cast.refused[thing] = not thing.gone and others or nil
    end
    for _, joint in ipairs(cast.world:getJoints()) do
        local first, second = joint:getBodies()
        if first and second and not joint:getCollideConnected() and first:getType() ~= second:getType() then
            for _, a in ipairs(first:getFixtures()) do
                for _, b in ipairs(second:getFixtures()) do
                    let_through(Physics.party(cast, a), Physics.party(cast, b))
                end
            end
        end
    end
end

---@param cast GrazeCast
function Physics.after_step(cast)
    Physics.read_contacts(cast)
    Physics.read_refusals(cast)
    for _, thing in ipairs(cast.busy) do
        if thing.is_body and Physics.lives(cast, thing) then
            step_to(thing, thing.body:getWorldPoint(thing.local_x, thing.local_y))
            thing.angle, cast.has_moved = thing.turns and thing.body:getAngle(), true
            -- What the game sets after the step belongs to the next one.
            thing.vx, thing.vy = thing.body:getLinearVelocityFromLocalPoint(thing.local_x, thing.local_y)
        end
    end
end

---@param cast GrazeCast
---@param first any
---@param second any
---@param allowed any
function Physics.hear_filter(cast, first, second, allowed)
    local a, b = Physics.party(cast, first), Physics.party(cast, second)
    if a.is_body ~= b.is_body then
        local body, wall = a.is_body and a or b, a.is_body and b or a
        cast.refused[body] = cast.refused[body] or {}
        cast.refused[body][wall] = not allowed or nil
    end
end

---Listens in for the length of one step, so that the game sets and gets its own callbacks as ever.
---@param cast GrazeCast
---@return fun() Ends that.
function Physics.listen(cast)
    local world = cast.world
    local begin, finish, before, after = world:getCallbacks()
    local filter = world:getContactFilter()
    local function own_begin(...)
        cast:guard(Physics.begin_contact, ...)
        return begin and begin(...)
    end
    local function own_filter(first, second)
        local allowed = filter(first, second)
        cast:guard(Physics.hear_filter, first, second, allowed)
        return allowed
    end
    world:setCallbacks(own_begin, finish, before, after)
    if filter then
        world:setContactFilter(own_filter)
    end
    return function()
        if not world:isDestroyed() and world:getCallbacks() == own_begin then
            world:setCallbacks(begin, select(2, world:getCallbacks()))
        end
        if not world:isDestroyed() and filter and world:getContactFilter() == own_filter then
            world:setContactFilter(filter)
        end
    end
end

---@param update function LÖVE's own.
---@return function
local function watched_step(update)
    return function(world, dt, ...)
        local cast = physics_casts[world]
        if not cast or cast.closed or type(dt) ~= "number" or dt <= 0 then
            return update(world, dt, ...)
        end
        cast:catch_up()
        cast.step_line = cast.recorder:where()
        cast:guard(Physics.before_step, dt)
        local stop_listening = Physics.listen(cast)
        update(world, dt, ...)
        stop_listening()
        if not world:isDestroyed() then
            cast.active, cast.step = true, (cast.step or 0) + dt
            cast:guard(Physics.after_step)
        end
    end
end

---@param cast GrazeCast
function Physics.attach(cast)
    local header, methods, physics = cast.recorder.header, getmetatable(cast.world), love_module("physics")
    cast.fixtures, cast.filters, cast.begun, cast.refused, cast.makers, cast.is_maker = {}, {}, {}, {}, {}, {}
    cast.by_body, cast.changes, cast.changed, cast.steps, cast.beat = {}, {}, {}, 0, 0
    physics_casts[cast.world] = cast
    -- Box2D gives each polygon a skin of a hundredth of a metre, so two corners touch at up to three times that.
    header.tolerance = header.tolerance or max(0.5, 0.03 * physics.getMeter() * (header.scale or 1))
    if not is_patched[methods] then
        is_patched[methods], methods.update = true, watched_step(methods.update)
        physics.newFixture = watched_maker(physics.newFixture)
        patch_methods()
    end
end

---@param cast GrazeCast
---@param thing GrazeThing
---@return GrazeEntry
function Physics.form(cast, thing)
    local entry = merged(thing.form)
    if cast.has_filters and thing.filter then
        entry.tags = not thing.is_body and "[" .. quoted(thing.filter.tag) .. "]" or nil
        thing.ignored_tags = thing.filter.ignored
    end
    return entry
end

---@param cast GrazeCast
---@param thing GrazeThing
---@return number?, number?, number?
function Physics.motion(cast, thing)
    local header, angle = cast.recorder.header, thing.angle
    angle = angle and (header.angle_unit == "radians" and angle or math.deg(angle))
    if not thing.is_body or not thing.vx then
        return nil, nil, angle
    end
    local factor = header.velocity == "per_second" and 1 or cast.step
    return thing.vx * factor, thing.vy * factor, angle
end

-- Adoption ------------------------------------------------------------------------------------------------------------

local recorders = {} -- Those of record(), by file.
local own_updates = weak_table("k")

---@param dt any
local function after_update(dt)
    for _, recorder in each(recorders) do
        if recorder.cast and not recorder.cast.closed then
            recorder.cast:after_update(dt)
        end
    end
end

local updates_under_way = 0 -- A library may have wrapped an earlier love.update of ours.

---@param love table
local function watch_update(love)
    local update = love.update
    if type(update) == "function" and not own_updates[update] then
        function love.update(dt, ...)
            updates_under_way = updates_under_way + 1
            local result = update(dt, ...)
            updates_under_way = updates_under_way - 1
            if updates_under_way == 0 then
                after_update(dt)
            end
            return result
        end
        own_updates[love.update] = true
    end
end

---Ends a frame after each love.update. A game may set that at any time, so it is looked at before each frame's events.
local function watch_love()
    local love, event, timer = rawget(_G, "love"), love_module("event"), love_module("timer")
    if event and not is_patched[event] then
        local pump = event.pump
        is_patched[event] = true
        function event.pump(...)
            updates_under_way = 0
            watch_update(love)
            if not love.update then
                after_update(timer and timer.getDelta())
            end
            return pump(...)
        end
    end
    if event then
        watch_update(love)
    end
end

---@param world any
---@return GrazeEngine?, any The world, out of the wrapping of windfield or breezefield.
local function engine_of(world)
    world = type(world) == "table" and (rawget(world, "box2d_world") or rawget(world, "_world")) or world
    if type(world) == "userdata" and member(world, "typeOf") and world:typeOf("World") then
        return Physics, world
    end
    for _, method in ipairs(words("add remove update move check getRect getItems")) do
        if type(world) ~= "table" or type(member(world, method)) ~= "function" then
            return nil, world
        end
    end
    return Bump, world
end

---@package
---@param chosen table<string, string|string[]>?
---@return { [1]: string, [2]: string[] }[]
function Recorder:bindings_of(chosen)
    local all, bindings = merged(usual_keys, chosen), {}
    for _, input in ipairs(sorted_keys(all)) do
        local keys = {}
        for _, name in ipairs(type(all[input]) == "table" and all[input] or words(all[input] or "")) do
            keys[#keys + 1] = self:checked_key("keys." .. input, name)
        end
        bindings[#bindings + 1] = { input, keys }
    end
    return bindings
end

---Another world for the same file begins another run in it, as when a game makes a world for each level.
---@param options GrazeFields
---@return GrazeRecorder
local function recorder_for(options)
    local file = options.file or DEFAULT_FILE
    local recorder = recorders[file]
    if recorder and (recorder.stream or recorder.keep_seconds or recorder.failed) then
        if recorder.cast then
            recorder.cast:catch_up()
            recorder.cast.closed = true
        end
        recorder:restart(options)
    else
        recorder = Recorder.new(merged({ velocity = "per_second" }, options))
        recorders[file] = recorder
    end
    return recorder
end

---Records a world of bump.lua 3 or of love.physics: its walls, bodies and contacts, and the keys held. Under LÖVE the
---frames end by themselves; elsewhere, call end_frame() after each tick.
---@param world any
---@param options GrazeFields? As for new(), and `keys`, such as { jump = "z", left = { "left", "q" } }.
---@return GrazeRecorder
function Recorder.record(world, options)
    local engine, own_world = engine_of(world)
    options = engine and options or type(options) == "table" and not engine_of(options) and options or {}
    local recorder = recorders[options.file or DEFAULT_FILE]
    if recorder and recorder.cast and not recorder.cast.closed and rawequal(recorder.cast.world, own_world) then
        return recorder
    end
    recorder = recorder_for(options)
    if not engine then
        recorder.ended = true
        recorder:warn("record() was given no world of bump.lua 3 or love.physics, so nothing is recorded. "
            .. 'Call require("graze_recorder").record(world) once the world is made.')
        return recorder
    end
    if (recorder.header.anchor or "top-left") ~= "top-left" then
        recorder:warn("record() measures all shapes from the top left. Leave `anchor` out.")
        recorder.header.anchor = nil
    end
    recorder.cast = setmetatable({
        recorder = recorder, world = own_world, engine = engine, keys = recorder:bindings_of(options.keys),
        things = {}, by_id = {}, kinds = {}, busy = {}, postponed = {}, clock = 0, idle_frames = 0,
        has_moved = recorder.cast and recorder.cast.has_moved,
    }, Cast)
    recorder.cast:guard(engine.attach)
    watch_love()
    return recorder
end

return Recorder
