-- Plays a game with no window, at 60 frames a second of its own time: love . GAME [bug]
-- luacheck: globals love

local FRAMES = 240

---The hero runs right into a fence, turns round, jumps, comes back, stops, and dashes at the fence.
---@type table<string, integer[]> The first and last frame in which each key is held, and so on.
local script = { right = { 20, 110, 150, 210 }, left = { 115, 135 }, space = { 120, 122 }, x = { 215, 215 } }
local frame = 0

local is_down = love.keyboard.isDown

---@param key string
---@return boolean
function love.keyboard.isDown(key)
    local spans = script[key] or {}
    for i = 2, #spans, 2 do
        if spans[i - 1] <= frame and frame <= spans[i] then
            return true
        end
    end
    return is_down(key)
end

---@param message string
function love.errorhandler(message)
    print(debug.traceback(message))
    os.exit(1)
end

---@return fun(): integer?
function love.run()
    local arguments = love.arg.parseGameArguments(arg)
    require(arguments[1])
    if love.load then
        love.load(arguments[2] == "bug")
    end
    return function()
        frame = frame + 1
        love.event.pump()
        if love.update then
            love.update(1 / 60)
        end
        return frame == FRAMES and 0 or nil
    end
end
