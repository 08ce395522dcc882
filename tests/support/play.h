#pragma once

#include "model/detail.h"
#include "support/scenes.h"

namespace graze::testing {

using Ticks = std::vector<Tick>;
using Words = std::vector<std::string>;

/// The frames of a run from tick 0, one for each input. `details`, if not null, gets one for each frame.
[[nodiscard]] std::vector<Frame> framesOf(const Scene& scene, std::span<const Input> inputs,
                                          std::vector<Detail>* details = nullptr);

/// A whole run, to ask questions of. It throws on an unsound scene, and on asking for what is not there.
class Play {
public:
    /// `inputs` as `graze-cli run --inputs` takes them.
    Play(const Scene& scene, std::string_view inputs);

    [[nodiscard]] const Frame& frame(Tick tick) const { return m_frames.at(tick); }
    [[nodiscard]] const Detail& detail(Tick tick) const { return m_details.at(tick); }
    [[nodiscard]] const BodyFrame& body(Tick tick, std::string_view id = "p") const;
    [[nodiscard]] Vec2 at(Tick tick, std::string_view id = "p") const { return body(tick, id).at; }
    [[nodiscard]] Vec2 velocity(Tick tick, std::string_view id = "p") const { return body(tick, id).velocity; }
    [[nodiscard]] bool grounded(Tick tick) const { return body(tick).grounded.value(); }
    [[nodiscard]] Vec2 end(std::string_view id = "p") const { return at(m_frames.back().tick, id); }

    /// The least `y` that "p" has at the end of any tick.
    [[nodiscard]] double top() const;
    /// The ticks at whose end "p" is not grounded.
    [[nodiscard]] Ticks airborne() const;

    /// The only contact of that tick.
    [[nodiscard]] const Contact& contact(Tick tick) const;
    /// Such as "p block map right; p touch fire", in the frame's order.
    [[nodiscard]] std::string contacts(Tick tick) const;
    /// The tick of each new contact.
    [[nodiscard]] Ticks newContacts() const;
    /// The tick of each such event.
    [[nodiscard]] Ticks events(EventType type) const;
    /// The active segments of `id`, sorted: such as "0,0-16,0; round".
    [[nodiscard]] std::string active(Tick tick, std::string_view id) const;

private:
    std::vector<Detail> m_details;
    std::vector<Frame> m_frames;
};

} // namespace graze::testing
