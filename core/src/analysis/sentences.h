#pragma once

#include "query/subjects.h"

// Contacts, events and bodies in the words that the canvas, the log and the takes share. None ends in a full stop.

namespace graze::core {

/// "hero hit ground[7, 4] (wall) with its right side"
[[nodiscard]] std::string beginningOf(const Scene& scene, const Contact& contact);
[[nodiscard]] std::string endOf(const Scene& scene, const Contact& contact);
[[nodiscard]] std::string sentenceOf(const Scene& scene, const Event& event);

/// For what a query of that subject has matched.
[[nodiscard]] std::string sentenceOf(const Item& item, Subject subject);

} // namespace graze::core
