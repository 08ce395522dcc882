#pragma once

#include "model/error.h"
#include "model/keys.h"

#include <functional>

namespace graze::core {

using Tick = std::int64_t;
inline constexpr int ticksPerSecond = 60;

/// What is held during one tick.
struct Input {
    Keys keys = 0;
    std::optional<Vec2> pointer;

    [[nodiscard]] bool holds(Key key) const { return (keys & bitsOf(key)) != 0; }
    void hold(Key key, bool held = true) { keys = held ? keys | bitsOf(key) : keys & ~bitsOf(key); }

    friend bool operator==(const Input&, const Input&) = default;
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
