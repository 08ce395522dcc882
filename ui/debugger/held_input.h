#pragma once

#include "common/glue.h"
#include "model/input.h"

#include <map>

namespace graze::ui {

/// What the user is holding, as the input of the next tick.
class HeldInput {
public:
    /// `source` tells the buttons apart that mean the same key, such as A and the left arrow.
    void press(int source, Key key) {
        m_held[source] = key;
        m_tapped.hold(key);
    }
    void release(int source) { m_held.erase(source); }
    void point(Vec2 at) { m_pointer = at; }

    [[nodiscard]] const std::optional<Vec2>& pointer() const { return m_pointer; }

    /// A key that went down since the last tick counts even if it is up again. Latched keys count only when `stepping`.
    [[nodiscard]] Input takeForTick(bool stepping) {
        Input input = std::exchange(m_tapped, {});
        input.keys |= stepping ? m_latched.keys : 0;
        for (const auto& [source, key] : m_held) {
            input.hold(key);
        }
        input.pointer = m_pointer;
        return input;
    }

    [[nodiscard]] const Input& latched() const { return m_latched; }
    void toggleLatch(Key key) { m_latched.hold(key, !m_latched.holds(key)); }
    void unlatchAll() { m_latched = {}; }

    void forgetTaps() { m_tapped = {}; }
    void forgetPointer() { m_pointer.reset(); }
    void letGo() {
        m_held.clear();
        forgetTaps();
    }

private:
    std::map<int, Key> m_held;
    Input m_tapped;
    Input m_latched;
    std::optional<Vec2> m_pointer;
};

} // namespace graze::ui
