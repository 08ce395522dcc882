#pragma once

#include "common/glue.h"
#include "formats/import/pickable.h"
#include "formats/import/role.h"

#include <QColor>
#include <QIcon>

class QMenu;

namespace graze::ui {

/// An empty `role` leaves what `selector` picks to the guess again.
using RoleSetter = std::function<void(const QString& selector, const QString& role)>;

/// Clear for `Role::None`.
[[nodiscard]] QColor colorOf(Role role);
[[nodiscard]] QIcon swatchOf(Role role);

/// Adds an entry for each role, and one to drop the rule of `selector`, if `rules` has one.
void offerRoles(QMenu& menu, const QString& selector, std::span<const std::string> rules, const RoleSetter& set);

/// Adds a submenu of roles for each way to pick each of `items`: as that tile, or by its name, class or layer.
void offerRolesFor(QMenu& menu, const SourceMap& map, std::span<const Pickable> items,
                   std::span<const std::string> rules, const RoleSetter& set);

[[nodiscard]] bool hasRuleFor(std::span<const std::string> rules, std::string_view selector);

} // namespace graze::ui
