-- As much of bump.lua's interface as a game and the recorder use. It has no grid, and pushes nothing out.

---@alias Box { x: number, y: number, w: number, h: number }

local World = {}
World.__index = World

local NEAR = 32 -- px. Like bump.lua, it asks the filter about neighbours that are not in the way.
local HAIR = 1e-9 -- px

---@param from number
---@param size number
---@param move number
---@param other_from number
---@param other_size number
---@return number, number The shares of the move between which the two overlap on one axis.
local function span(from, size, move, other_from, other_size)
    local low, high = other_from - size - from, other_from + other_size - from
    if move == 0 then
        return low < -HAIR and high > HAIR and -math.huge or math.huge, math.huge
    end
    return math.min(low / move, high / move), math.max(low / move, high / move)
end

---@param box Box
---@param dx number
---@param dy number
---@param other Box
---@return table?
local function sweep(box, dx, dy, other)
    local enter_x, leave_x = span(box.x, box.w, dx, other.x, other.w)
    local enter_y, leave_y = span(box.y, box.h, dy, other.y, other.h)
    local enter, leave = math.max(enter_x, enter_y), math.min(leave_x, leave_y)
    if enter >= 1 or leave <= HAIR or leave - enter <= HAIR then
        return nil
    end
    local share = math.max(enter, 0)
    return {
        ti = enter,
        overlaps = enter < -HAIR,
        normal = enter_x > enter_y and { x = dx > 0 and -1 or 1, y = 0 } or { x = 0, y = dy > 0 and -1 or 1 },
        touch = { x = box.x + dx * share, y = box.y + dy * share },
    }
end

---@param box Box
---@param dx number
---@param dy number
---@param other Box
---@return boolean
local function is_near(box, dx, dy, other)
    local reach = NEAR + math.abs(dx) + math.abs(dy)
    return other.x < box.x + box.w + reach and box.x < other.x + other.w + reach
        and other.y < box.y + box.h + reach and box.y < other.y + other.h + reach
end

---@param collision table
---@param x number The goal.
---@param y number
---@return number, number The goal from here on.
local function respond(collision, x, y)
    local touch, across = collision.touch, collision.normal.x ~= 0
    if collision.type == "slide" then
        return across and touch.x or x, across and y or touch.y
    elseif collision.type == "bounce" then
        return across and 2 * touch.x - x or x, across and y or 2 * touch.y - y
    end
    return touch.x, touch.y
end

---@param item any
---@param x number
---@param y number
---@param w number
---@param h number
---@return any
function World:add(item, x, y, w, h)
    self.boxes[item], self.items[#self.items + 1] = { x = x, y = y, w = w, h = h }, item
    return item
end

---@param item any
function World:remove(item)
    self.boxes[item] = nil
    for i = #self.items, 1, -1 do
        if self.items[i] == item then
            table.remove(self.items, i)
        end
    end
end

---@param name string
---@param response function
function World:addResponse(name, response)
    self.responses[name] = response
end

---@return any[], integer
function World:getItems()
    return self.items, #self.items
end

---@param item any
---@return number, number, number, number
function World:getRect(item)
    local box = self.boxes[item]
    return box.x, box.y, box.w, box.h
end

---@param item any
---@param x number
---@param y number
---@param w number?
---@param h number?
function World:update(item, x, y, w, h)
    local box = self.boxes[item]
    box.x, box.y, box.w, box.h = x, y, w or box.w, h or box.h
end

---@param item any
---@param box Box
---@param x number The goal.
---@param y number
---@param filter fun(item: any, other: any): string?
---@param done table<any, boolean>
---@return table?
function World:first_collision(item, box, x, y, filter, done)
    local first
    for _, other in ipairs(self.items) do
        local dx, dy, other_box = x - box.x, y - box.y, self.boxes[other]
        local response = not done[other] and is_near(box, dx, dy, other_box) and filter(item, other)
        local collision = response and sweep(box, dx, dy, other_box)
        if collision and (not first or collision.ti < first.ti) then
            first, collision.item, collision.other, collision.type = collision, item, other, response
        end
    end
    return first
end

---@param item any
---@param x number The goal.
---@param y number
---@param filter (fun(item: any, other: any): string?)?
---@return number, number, table[], integer
function World:check(item, x, y, filter)
    local own, collisions, done = self.boxes[item], {}, { [item] = true }
    local box = { x = own.x, y = own.y, w = own.w, h = own.h }
    while true do
        local collision = self:first_collision(item, box, x, y, filter or function() return "slide" end, done)
        if not collision then
            return x, y, collisions, #collisions
        end
        collisions[#collisions + 1], done[collision.other] = collision, true
        if self.responses[collision.type] then
            x, y = self.responses[collision.type](self, collision, box.x, box.y, box.w, box.h, x, y, filter)
        elseif collision.type ~= "cross" then
            box.x, box.y = collision.touch.x, collision.touch.y
            x, y = respond(collision, x, y)
        end
    end
end

---@param item any
---@param goal_x number
---@param goal_y number
---@param filter (fun(item: any, other: any): string?)?
---@return number, number, table[], integer
function World:move(item, goal_x, goal_y, filter)
    local x, y, collisions, count = self:check(item, goal_x, goal_y, filter)
    self:update(item, x, y)
    return x, y, collisions, count
end

return { newWorld = function() return setmetatable({ boxes = {}, items = {}, responses = {} }, World) end }
