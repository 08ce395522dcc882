#pragma once

#include "model/error.h"
#include "model/keywords.h"

#include <functional>

namespace graze::core {

using Tick = std::int64_t;
inline constexpr int ticksPerSecond = 60;

enum class Key : std::uint8_t { Left, Right, Up, Down, Jump };
inline constexpr std::array allKeys{Key::Left, Key::Right, Key::Up, Key::Down, Key::Jump};

template <>
struct Keywords<Key> {
    static constexpr auto words = std::to_array<std::string_view>({"left", "right", "up", "down", "jump"});
};

/// What is held during one tick.
struct Input {
    std::uint8_t keys = 0; ///< A bit for each `Key`.
    std::optional<Vec2> pointer;

    [[nodiscard]] bool holds(Key key) const { return (keys & bitOf(key)) != 0; }
    void hold(Key key, bool held = true) { keys = held ? keys | bitOf(key) : keys & ~bitOf(key); }

    friend bool operator==(const Input&, const Input&) = default;

private:
    static std::uint8_t bitOf(Key key) { return static_cast<std::uint8_t>(1U << static_cast<unsigned>(key)); }
};

/// The input of a whole run, from tick 1. It costs memory only where the input changes.
class InputTrack {
public:
    struct Line {
        Tick last = 0; ///< The last tick that it holds for.
        Input input;
        std::vector<std::string> otherButtons; ///< Words that no motion uses.

        friend bool operator==(const Line&, const Line&) = default;
    };

    [[nodiscard]] const std::vector<Line>& lines() const { return m_lines; }

    [[nodiscard]] Tick length() const { return m_lines.empty() ? 0 : m_lines.back().last; }

    /// After the last line nothing is held.
    [[nodiscard]] const Line& at(Tick tick) const;

    /// One for each word that no motion uses.
    [[nodiscard]] std::vector<std::string> warnings() const;

    void append(Tick ticks, const Input& input, std::vector<std::string> otherButtons = {});

    /// Makes it `ticks` long, by cutting it or by adding ticks of nothing.
    void resize(Tick ticks);

    /// Changes what is held from tick `first` to `last`, and grows to reach that.
    void edit(Tick first, Tick last, const std::function<void(Line&)>& change);

    friend bool operator==(const InputTrack&, const InputTrack&) = default;

private:
    std::vector<Line> m_lines;
};

/// Reads lines such as "30 right jump" or "1 pointer=40,12", parted by semicolons or line ends.
[[nodiscard]] Result<InputTrack> parseInputs(std::string_view text);

/// The inputs of a take.
[[nodiscard]] Result<InputTrack> parseInputLines(const std::vector<std::string>& lines);

/// The lines that read back as `track`.
[[nodiscard]] std::vector<std::string> inputLines(const InputTrack& track);

/// The words of an input line, without its tick count.
[[nodiscard]] std::vector<std::string> wordsOf(const Input& input);

} // namespace graze::core
