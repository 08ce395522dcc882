-- What record() costs a game of 100 moving bodies, with `where` on, in ms of CPU time a frame.
-- From the project's folder:
--
--     luajit tests/bench/recorders/main.lua     bump.lua's interface, under any Lua
--     love tests/bench/recorders                the same, and love.physics
--
-- BUMP names a module to use in place of the tests' stand-in, such as the real bump.lua.
-- luacheck: read globals love

package.path = "resources/recorders/?.lua;tests/games/love/?.lua;" .. package.path

local BODIES, FRAMES, ROUNDS, STEP = 100, 200, 10, 1 / 60
local walls = { { -20, -20, 1040, 20 }, { -20, 1000, 1040, 20 }, { -20, 0, 20, 1000 }, { 1000, 0, 20, 1000 } }

---@param number integer
---@return table Its timer changes in every frame, and so its properties do.
local function entity(number)
    return {
        name = "ball", state = "flying", timer = 0, lives = 3, grounded = false,
        x = 30 + number % 10 * 95, y = 30 + math.floor((number - 1) / 10) * 95,
        vx = 300 * math.cos(number), vy = 300 * math.sin(number),
    }
end

---@return string
local function bounce()
    return "bounce"
end

---@return table, fun() A world, and one frame of its game.
local function bump_game()
    local world, balls = require(os.getenv("BUMP") or "bump_stand_in").newWorld(), {}
    for _, wall in ipairs(walls) do
        world:add({}, wall[1], wall[2], wall[3], wall[4])
    end
    for i = 1, BODIES do
        local ball = entity(i)
        balls[i] = world:add(ball, ball.x, ball.y, 10, 10)
    end
    return world, function()
        for _, ball in ipairs(balls) do
            local x, y, collisions = world:move(ball, ball.x + ball.vx * STEP, ball.y + ball.vy * STEP, bounce)
            ball.x, ball.y, ball.timer = x, y, ball.timer + STEP
            for _, collision in ipairs(collisions) do
                local axis = collision.normal.x ~= 0 and "vx" or "vy"
                ball[axis] = -ball[axis]
            end
        end
    end
end

---@return any, fun()
local function physics_game()
    local physics, balls = love.physics, {}
    local world = physics.newWorld(0, 0)
    for _, wall in ipairs(walls) do
        local body = physics.newBody(world, wall[1] + wall[3] / 2, wall[2] + wall[4] / 2)
        physics.newFixture(body, physics.newRectangleShape(wall[3], wall[4]))
    end
    for i = 1, BODIES do
        local ball = entity(i)
        balls[i], ball.body = ball, physics.newBody(world, ball.x, ball.y, "dynamic")
        physics.newFixture(ball.body, physics.newCircleShape(5)):setRestitution(1)
        ball.body:setUserData(ball)
        ball.body:setLinearVelocity(ball.vx, ball.vy)
    end
    return world, function()
        for _, ball in ipairs(balls) do
            ball.body:applyForce(0, 1)
            ball.timer = ball.timer + STEP
        end
        world:update(STEP)
    end
end

---@param game fun(): any, fun()
---@param file string? With none, the game is not recorded.
---@return number
local function milliseconds(game, file)
    local world, play = game()
    local trace = file and require("graze_recorder").record(world, { file = file })
    collectgarbage()
    local start = os.clock()
    for _ = 1, FRAMES do
        play()
        if trace then
            trace:end_frame()
        end
    end
    local spent = os.clock() - start
    if trace then
        trace:close()
    end
    return 1000 * spent / FRAMES
end

---The game alone goes first, since record() changes the methods of all of LÖVE's bodies.
---@param name string
---@param game fun(): any, fun()
local function report(name, game)
    local file, alone, recorded = os.tmpname(), math.huge, math.huge
    for _ = 1, ROUNDS do
        alone = math.min(alone, milliseconds(game))
    end
    for _ = 1, ROUNDS do
        recorded = math.min(recorded, milliseconds(game, file))
    end
    os.remove(file)
    print(("%s: %.2f ms a frame for %d bodies, over the game's %.2f"):format(name, recorded - alone, BODIES, alone))
end

report("bump.lua", bump_game)
if love then
    report("love.physics", physics_game)
    love.event.quit()
end
