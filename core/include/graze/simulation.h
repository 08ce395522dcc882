#pragma once

#include <graze/geometry.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace graze {

/// What is held during one tick.
struct Controls {
    bool left = false;
    bool right = false;
    bool up = false;
    bool down = false;
    bool jump = false;
    std::optional<Vec2> pointer = std::nullopt;
};

/// A meeting of two things in one tick.
struct Collision {
    std::string a;        ///< The id of the moving body.
    std::string b;        ///< The id of an object or a layer, or "bounds".
    bool blocked = false; ///< Else they only touched.
    bool isNew = false;   ///< They did not meet so in the tick before.
    Vec2 normal;          ///< Unit length; the way `a` must go to get clear of `b`.
    double depth = 0;     ///< px
    Vec2 point;
};

/// A scene that is being played. The same scene and controls give the same bits everywhere.
class Simulation {
public:
    /// Opens a scene file at tick 0. On failure `error` names the file, the place and the cause.
    [[nodiscard]] static std::optional<Simulation> open(const std::filesystem::path& file, std::string& error);

    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Runs one tick, a sixtieth of a second.
    void step(const Controls& controls = {});

    /// The `x` and `y` of the object with that id, if there is one.
    [[nodiscard]] std::optional<Vec2> position(std::string_view id) const;

    /// Those of the last tick.
    [[nodiscard]] std::vector<Collision> collisions() const;

private:
    struct Inside;
    explicit Simulation(std::unique_ptr<Inside> inside);

    std::unique_ptr<Inside> m_inside;
};

} // namespace graze
