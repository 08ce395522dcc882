-- A platformer on love.physics. Its bug is a dash that sets the hero's place, and so passes the fence.
-- luacheck: globals love

local world = love.physics.newWorld(0, 600)
local trace = require("graze_recorder").record(world)

local GHOSTS = 2 -- A category.
local hero = { name = "hero", onGround = false, state = "idle", coins = 0 }
local has_bug, floors = false, 0

---@param data any
---@param kind "static"|"dynamic"
---@param x number
---@param y number
---@param shape any
---@return any The fixture.
local function add(data, kind, x, y, shape)
    local fixture = love.physics.newFixture(love.physics.newBody(world, x, y, kind), shape)
    fixture:setUserData(data)
    return fixture
end

---@param a any
---@param b any
---@param data any
---@return any? The fixture that met the one with that data.
local function partner_of(a, b, data)
    return a:getUserData() == data and b or b:getUserData() == data and a or nil
end

---@param change integer
---@return fun(a: any, b: any)
local function on_contact(change)
    return function(a, b)
        local other = partner_of(a, b, hero)
        if other and other:getUserData() == "floor" then
            floors = floors + change
        elseif other and other:getUserData() == "coin" and change > 0 then
            hero.coins = hero.coins + 1
            trace:event("collect", { a = hero, b = other })
            other:getBody():destroy()
        end
    end
end

---@param a any
---@param b any
---@param contact any
local function open_the_curtain(a, b, contact)
    if partner_of(a, b, "curtain") then
        contact:setEnabled(false)
    end
end

---@param bug boolean
function love.load(bug)
    local box, circle = love.physics.newRectangleShape, love.physics.newCircleShape
    has_bug = bug
    add("floor", "static", 200, 110, box(600, 20))
    add("fence", "static", 200, 50, box(4, 100)):setCategory(GHOSTS)
    add("curtain", "static", 120, 70, box(8, 60))
    add("coin", "static", 80, 90, circle(4)):setSensor(true)
    add("ramp", "static", 0, 0, love.physics.newChainShape(false, 300, 100, 400, 60, 420, -100))
    add("ball", "dynamic", 380, 0, circle(5)):setRestitution(0.7)
    add("crate", "dynamic", 340, 20, box(12, 12)):getBody():setAngularVelocity(3)
    local ghost = add("ghost", "dynamic", 180, 20, circle(6))
    ghost:setMask(GHOSTS)
    ghost:getBody():setGravityScale(0)
    ghost:getBody():setLinearVelocity(15, 0)
    local fixture = add(hero, "dynamic", 20, 80, box(10, 14))
    fixture:setFriction(0)
    hero.body = fixture:getBody()
    hero.body:setFixedRotation(true)
    world:setCallbacks(on_contact(1), on_contact(-1), open_the_curtain)
end

local function dash()
    if has_bug then
        hero.body:setX(hero.body:getX() + 30) -- The planted bug.
    else
        hero.body:setLinearVelocity(1800, 0)
    end
end

---@param dt number
function love.update(dt)
    local held = love.keyboard.isDown
    local way = (held("right") and 1 or 0) - (held("left") and 1 or 0)
    local _, fall = hero.body:getLinearVelocity()
    hero.body:setLinearVelocity(150 * way, held("space") and hero.onGround and -150 or fall) -- The run.
    if held("x") then
        dash()
    end
    world:update(dt) -- The step.
    hero.onGround, hero.state = floors > 0, way == 0 and "idle" or "run"
end
