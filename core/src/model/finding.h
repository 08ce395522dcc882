#pragma once

#include "model/finding_kinds.h"
#include "model/input.h"

namespace graze::core {

/// What the audit found in a run: a collision bug or, as a note, something that may be the game's design.
struct Finding {
    FindingKind kind = FindingKind::Tunnel;
    Tick tick = 0;  ///< The first that has it.
    Tick until = 0; ///< The last, as far as is known.
    std::string a;  ///< The body's id.
    std::string b;  ///< The id of what it met; empty if nothing.
    Vec2 at;        ///< Where to look.
    std::string text;
    int run = 0; ///< Which of a trace's runs, from 0.
    bool note = false;
    Tick worst = 0;         ///< The tick that `b`, `at`, `text`, `size` and `where` are of.
    double size = 0;        ///< px, as a rule: how deep, far or fast. It ranks those of one kind.
    std::string where = {}; ///< The line of the game's code; empty if the trace names none.

    friend bool operator==(const Finding&, const Finding&) = default;
};

} // namespace graze::core
