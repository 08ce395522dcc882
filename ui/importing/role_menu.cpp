#include "importing/role_menu.h"

#include "canvas/painting/looks.h"
#include "common/text.h"
#include "formats/import/choices.h"

#include <QMenu>

#include <set>

namespace graze::ui {
namespace {

QString captionOf(const Choice& choice, const Pickable& item) {
    const QString name = toQt(printable(choice.name)).left(60).replace('&', "&&");
    switch (choice.kind) {
    case Rule::Kind::Layer: return Text::tr("All of the layer %1").arg(name);
    case Rule::Kind::Property: return Text::tr("All with the property %1").arg(name);
    case Rule::Kind::Class: return Text::tr("All of the class %1").arg(name);
    case Rule::Kind::Tag: return Text::tr("All with the tag %1").arg(name);
    case Rule::Kind::Name: return Text::tr("All called %1").arg(name);
    case Rule::Kind::Value:
        return item.tile->kind == SourceTile::Kind::Tile ? Text::tr("This tile, number %1").arg(name)
                                                         : Text::tr("The value %1").arg(name);
    default: return Text::tr("This tile");
    }
}

} // namespace

QColor colorOf(Role role) {
    if (role == Role::None) {
        return Qt::transparent;
    }
    return role == Role::Player ? QColor(playerBlue) : lookOf(tileTypeFor(role)).edge;
}

QIcon swatchOf(Role role) {
    QPixmap swatch(12, 12);
    swatch.fill(colorOf(role));
    return swatch;
}

bool hasRuleFor(std::span<const std::string> rules, std::string_view selector) {
    return std::ranges::any_of(rules,
                               [&](std::string_view rule) { return rule.substr(0, rule.rfind('=')) == selector; });
}

void offerRoles(QMenu& menu, const QString& selector, std::span<const std::string> rules, const RoleSetter& set) {
    using enum Role;
    for (const Role role :
         {Solid, OneWay, Ice, Ladder, Water, Damage, Deadly, Enemy, Spring, Pickup, Checkpoint, Goal, Player, None}) {
        const QString word = toQt(keyword(role));
        menu.addAction(swatchOf(role), word, [=] { set(selector, word); });
    }
    menu.addSeparator();
    menu.addAction(Text::tr("As guessed"), [=] { set(selector, {}); })
        ->setEnabled(hasRuleFor(rules, selector.toStdString()));
}

void offerRolesFor(QMenu& menu, const SourceMap& map, std::span<const Pickable> items,
                   std::span<const std::string> rules, const RoleSetter& set) {
    constexpr std::size_t mostItems = 4;
    constexpr std::size_t mostChoices = 20;
    std::set<std::string> offered;
    for (const Pickable& item : items.first(std::min(items.size(), mostItems))) {
        menu.addSeparator();
        for (const Choice& choice : choicesFor(map, item)) {
            if (offered.size() < mostChoices && offered.insert(choice.selector()).second) {
                offerRoles(*menu.addMenu(captionOf(choice, item)), toQt(choice.selector()), rules, set);
            }
        }
    }
}

} // namespace graze::ui
