#pragma once

#include "model/finding_kinds.h"
#include "model/input.h"

namespace graze::core {

/// A collision bug that the audit found in a run.
struct Finding {
    FindingKind kind = FindingKind::Tunnel;
    Tick tick = 0;  ///< The first that has it.
    Tick until = 0; ///< The last, as far as is known.
    std::string a;  ///< The body's id.
    std::string b;  ///< The id of what it met; empty if nothing.
    Vec2 at;        ///< Where to look.
    std::string text;
    int run = 0; ///< Which of a trace's runs, from 0.

    friend bool operator==(const Finding&, const Finding&) = default;
};

} // namespace graze::core
