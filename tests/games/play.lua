-- The game that each recorder plays in its own language: lua play.lua FILE KEEP_SECONDS

local tick_now = 0

-- Stands in for LÖVE's keyboard, with F9 down in the last tick.
rawset(_G, "love", { keyboard = { isDown = function(key) return key == "f9" and tick_now == 48 end } })

local trace = require("graze_recorder").new({
    file = arg[1], keep_seconds = tonumber(arg[2]), scene = "room.graze", tick_rate = 10,
})
trace:wall("plank", { x = 100, y = 60, w = 60, h = 4 })
trace:wall('the "lava"', { x = 200, y = 60, w = 60, h = 4, solid = false, deadly = true })
local places = {
    { 120, 46 }, { 120, 72 }, { 220, 40 }, { 220, 52 }, { 220, 40 }, { 220, 80 }, { 0, 4 }, { 0, 20 }, { 0 / 0, 20 },
}
for tick = 0, 48 do
    tick_now = tick
    local step = tick - 40
    local place = places[1 + (tick < 2 and tick or math.max(step, 0))]
    trace:body("hero", { x = place[1], y = place[2], w = 12, h = 12, teleport = tick == 2 or step == 2 or step == 6 })
    if tick < 3 or step >= 7 then
        trace:body(7, { x = 130, y = step == 8 and 60 or 0, r = 2 })
    end
    if tick == 5 then
        trace:cell("map", 0, 1, ".")
    end
    if step == 3 then
        trace:contact("hero", 'the "lava"')
        trace:event("burn", { a = "hero" })
        trace:input("left", "dash")
        trace:log("ouch\n✓")
        trace:mark("ray", { shape = "polyline", points = { { 0, 0 }, { 5, 5 } } })
    end
    trace:end_frame()
end
