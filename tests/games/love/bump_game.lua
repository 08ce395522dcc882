-- A platformer on bump.lua's interface. Its bug is a dash that sets the hero's place, and so passes the fence.
-- luacheck: globals love

local world = require(os.getenv("BUMP") or "bump_stand_in").newWorld()
local trace = require("graze_recorder").record(world)

local hero = { name = "hero", x = 15, y = 80, vel = { x = 0, y = 0 }, on_ground = false, state = "idle", coins = 0 }
local ball = { name = "ball", x = 300, y = 40, dx = 3, dy = 2 }
local shots = {}
local has_bug, frame = false, 0

---@param bug boolean
function love.load(bug)
    has_bug = bug
    world:add({ type = "floor" }, -100, 100, 600, 20)
    world:add({ type = "roof" }, 202, -10, 200, 10)
    world:add({ type = "fence" }, 198, 0, 4, 100)
    world:add({ type = "fence" }, 400, 0, 4, 100)
    world:add({ type = "coin" }, 76, 86, 8, 8)
    world:add({ type = "shelf" }, 130, 92, 50, 2)
    world:add(hero, hero.x, hero.y, 10, 14)
    world:add(ball, ball.x, ball.y, 6, 6)
end

---@param _ table
---@param other table
---@return string?
local function hero_filter(_, other)
    if other.type == "shelf" then
        return select(2, world:getRect(hero)) + 14 <= 92 and "slide" or nil
    end
    return other.type == "coin" and "cross" or other.name ~= "shot" and "slide" or nil
end

local function dash()
    if has_bug then
        hero.x = hero.x + 30
        world:update(hero, hero.x, hero.y) -- The planted bug.
    else
        hero.x, hero.y = world:move(hero, hero.x + 30, hero.y, hero_filter)
    end
end

---@param dt number
local function move_hero(dt)
    local held, vel = love.keyboard.isDown, hero.vel
    vel.x = 150 * ((held("right") and 1 or 0) - (held("left") and 1 or 0))
    vel.y = held("space") and hero.on_ground and -150 or vel.y + 600 * dt
    local x, y, collisions = world:move(hero, hero.x + vel.x * dt, hero.y + vel.y * dt, hero_filter) -- The run.
    hero.x, hero.y, hero.on_ground, hero.state = x, y, false, vel.x == 0 and "idle" or "run"
    for _, collision in ipairs(collisions) do
        if collision.type == "cross" then
            hero.coins = hero.coins + 1
            trace:event("collect", { a = hero, b = collision.other })
            world:remove(collision.other)
        elseif collision.normal.y < 0 then
            hero.on_ground, vel.y = true, 0
        end
    end
end

local function move_ball()
    local x, y, collisions = world:check(ball, ball.x + ball.dx, ball.y + ball.dy, function() return "bounce" end)
    ball.x, ball.y = x, y
    world:update(ball, x, y)
    for _, collision in ipairs(collisions) do
        ball.dx = collision.normal.x ~= 0 and -ball.dx or ball.dx
        ball.dy = collision.normal.y ~= 0 and -ball.dy or ball.dy
    end
end

local function move_shots()
    for i = #shots, 1, -1 do
        local x, y = world:getRect(shots[i])
        local _, _, _, hits = world:move(shots[i], x + 9, y, function(_, other)
            return other.type == "fence" and "touch"
        end)
        if hits > 0 then
            world:remove(table.remove(shots, i))
        end
    end
end

---@param dt number
function love.update(dt)
    frame = frame + 1
    move_hero(dt)
    if love.keyboard.isDown("x") then
        dash()
    end
    move_ball()
    move_shots()
    if frame % 10 == 0 and frame < 80 then
        shots[#shots + 1] = world:add({ name = "shot" }, hero.x + 4, hero.y + 2, 2, 2)
    end
end
