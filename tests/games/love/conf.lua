-- luacheck: globals love

---@param settings table
function love.conf(settings)
    settings.window = false
    for _, module in ipairs({ "window", "graphics", "audio", "sound", "joystick" }) do
        settings.modules[module] = false
    end
end
