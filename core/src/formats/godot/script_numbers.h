#pragma once

#include "formats/godot/node_tree.h"

namespace graze::core::godot {

struct NamedNumber {
    std::string name; ///< As it is written.
    double value = 0;
    std::string place; ///< "player.gd, line 4"
};

/// The numbers of a node: from its own values, the data that it names, and its scripts, which are never run.
class ScriptNumbers {
public:
    ScriptNumbers(const SceneNode& node, Project& project);

    /// The first of those names that has a value other than 0, in any letter case and with or without its underscores.
    /// The parts of a vector are "speed.x" and "speed.y".
    [[nodiscard]] std::optional<NamedNumber> find(std::initializer_list<std::string_view> names) const;

    /// The only one whose name has that word and none of `others`.
    [[nodiscard]] std::optional<NamedNumber> findOnly(std::string_view word,
                                                      std::initializer_list<std::string_view> others) const;

    /// Those of its scripts.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;

    /// Whether its code has one of those texts, outside comments and in any letter case.
    [[nodiscard]] bool mentions(std::initializer_list<std::string_view> texts) const;

    /// Whether its functions add that name to something in each step, without multiplying by the time that has passed.
    [[nodiscard]] bool isAddedInEachStep(std::string_view name) const;

    /// Whether its functions set a velocity to that name times the time that has passed, though Godot does so again.
    [[nodiscard]] bool isTimedTwice(std::string_view name) const;

    /// Whether its functions set a velocity from that name, with no root taken.
    [[nodiscard]] bool isUsedAsSpeed(std::string_view name) const;

private:
    /// Whether `test` holds for what any line sets a velocity to, if that has `name` in it.
    [[nodiscard]] bool setsVelocityTo(std::string_view name, const std::function<bool(std::string_view)>& test) const;

    struct Source {
        std::string name;
        double value = 0;
        const Script* script = nullptr; ///< Else it is in `file`.
        const TextFile* file = nullptr;
        std::string_view line;
        int rank = 0; ///< A higher one wins.
    };

    void addSection(const Section& section, int rank);
    void addData(const SceneNode& node);
    void addScript(const Script& script, std::size_t depth);
    void addLine(const Script& script, std::string_view line);
    void add(Source source);
    [[nodiscard]] const Script* baseOf(const Script& script) const;

    Project& m_project;
    std::vector<const Script*> m_scripts;
    std::map<std::string, Source> m_numbers; ///< By name, in lower case and without underscores.
};

} // namespace graze::core::godot
