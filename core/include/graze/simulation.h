#pragma once

#include <graze/geometry.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace graze {

/// What is held during one tick. Every player gets the same controls, and its motion decides what they mean.
struct Controls {
    bool left = false;
    bool right = false;
    bool up = false;
    bool down = false;
    bool jump = false;

    /// Where a player with the motion `pointer` wants its `x` and `y`. Without one, or with one that is not finite, the
    /// last holds. It is kept within ±10,000,000 px.
    std::optional<Vec2> pointer = std::nullopt;

    bool dash = false;
};

/// A meeting of two things in one tick.
struct Collision {
    std::string a;         ///< The id of the moving body.
    std::string b;         ///< The id of an object or a layer, or "bounds".
    bool blocked = false;  ///< Else they only touched.
    bool isNew = false;    ///< They did not meet so in the tick before.
    Vec2 normal;           ///< Unit length; the way `a` must go to get clear of `b`.
    double depth = 0;      ///< px that `a` is in `b`, or would have gone in if it had not been blocked.
    Vec2 point;            ///< Where they met.
    std::string tile = {}; ///< The name of the tile type, such as "wall", if `b` is a layer.
};

/// What came of a tick for one body.
struct Happening {
    std::string type; ///< Such as "jump", "death", "goal" or "pickup", as the events of a trace.
    std::string a;    ///< The id of the body.
    std::string b;    ///< The id of the object or layer that caused it, or "bounds"; empty if nothing did.
};

/// How a Tiled map, an LDtk project, a Godot scene or a CSV grid becomes a scene. Each is the flag of graze-cli of that
/// name, in the same words, and is left to the guess if it is empty.
struct ImportSettings {
    std::string level = {};              ///< Which level of an LDtk project or a Tiled world.
    std::vector<std::string> rules = {}; ///< What things are, such as "layer:Walls=solid". Later ones win.
    std::string player = {};             ///< The player's size and motion, such as "12x16,platformer".
    std::string cell = {};               ///< The size of a CSV cell in px, such as "8x8".
};

/// A scene that is being played. The same scene and controls give the same bits everywhere.
///
/// Simulations share nothing, so each may have a thread of its own. One that was moved from can only be assigned to.
class Simulation {
public:
    /// Opens a scene, a Tiled map, an LDtk project, a Godot scene or a CSV grid at tick 0. On failure `error` names the
    /// file, the place and the cause.
    [[nodiscard]] static std::optional<Simulation> open(const std::filesystem::path& file, std::string& error);

    /// The same, with a say in the import. For a scene with a source, `settings` apply on top of its own.
    [[nodiscard]] static std::optional<Simulation> open(const std::filesystem::path& file,
                                                        const ImportSettings& settings, std::string& error);

    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Runs one tick, a sixtieth of a second.
    void step(const Controls& controls = {});

    /// The `x` and `y` of the object with that id, if there is one.
    [[nodiscard]] std::optional<Vec2> position(std::string_view id) const;

    /// Those of the last tick, by `a` in the scene's order and then by time.
    [[nodiscard]] std::vector<Collision> collisions() const;

    /// Those of the last tick.
    [[nodiscard]] std::vector<Happening> happenings() const;

    /// The ids of the bodies that the controls drive, in the scene's order.
    [[nodiscard]] std::vector<std::string> players() const;

    /// What was odd about the file, such as a misspelt key or a rule that picks nothing, worded as an error is.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    struct Inside;
    explicit Simulation(std::unique_ptr<Inside> inside);

    std::unique_ptr<Inside> m_inside;
};

} // namespace graze
