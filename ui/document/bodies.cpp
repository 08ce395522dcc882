#include "document/bodies.h"

namespace graze::ui {

int selectedBody(const Document& document) {
    const std::vector<int>& selected = document.selection().objects;
    return selected.size() == 1 && document.level()->bodyOf(selected.front()) >= 0 ? selected.front() : -1;
}

std::optional<int> mainBody(const Document& document, int except) {
    const auto rank = [&](const Body& body) {
        const bool fits = isMover(body.motion) && body.object != except;
        return std::tuple(fits, document.selection().contains(body.object), isPlayer(body.motion));
    };
    const std::span<const Body> bodies = document.level()->bodies();
    const auto best = std::ranges::max_element(bodies, {}, rank);
    return best != bodies.end() && std::get<0>(rank(*best)) ? std::optional(best->object) : std::nullopt;
}

} // namespace graze::ui
