#include "formats/import/guess.h"

#include "formats/import/words.h"

#include <bit>

namespace graze::core {
namespace {

/// Weighs what is said of a thing, from the nearest word to the farthest. The first rank to name a role decides, and a
/// false property rules its role out for the names beside it and for all that is farther.
class Hearing {
public:
    Hearing(Vocabulary vocabulary, bool mayBePlayer) : m_vocabulary(vocabulary), m_mayBePlayer(mayBePlayer) {}

    /// `names` are roles that weigh as much as a class.
    void hear(const Traits& traits, RoleSet names = 0) {
        RoleSet affirmed = 0;
        RoleSet denied = 0;
        forPlainProperties(traits.properties, [&](const Property& property) {
            if (property.isTrue) {
                denied |= saysSensor(property.name) ? bitOf(Role::Solid) : 0;
                affirmed |= read(property.name, saysWhatItIs(property.name) ? Where::Other : Where::NotPlayer);
            } else if (property.isFalse) {
                denied |= rolesDeniedBy(property.name, m_vocabulary);
            }
        });
        affirmed = allowed(affirmed);
        m_denied |= denied;
        decide(affirmed | allowed(names | readAll(traits.classes, Where::Class)));
        decide(allowed(readAll(traits.groups, Where::Class)));
    }

    /// A name says less than a class does.
    void hearName(const Pickable& item) {
        const std::string& name = item.object->name;
        decide(allowed(read(name, saysWhatItIs(name) || saysStart(name) ? Where::Class : Where::NotPlayer)));
    }

    void ruleOut(RoleSet roles) { m_denied |= roles; }

    void hear(const SourceLayer& layer) {
        for (auto label = layer.labels.rbegin(); label != layer.labels.rend() && !m_named; ++label) {
            hear(label->traits);
            decide(allowed(read(label->name, Where::Other)));
        }
    }

    [[nodiscard]] Hearing withoutVerdict() const {
        Hearing rest = *this;
        rest.m_named.reset();
        return rest;
    }

    [[nodiscard]] bool deniesSolid() const { return isDenied(Role::Solid); }
    [[nodiscard]] Verdict named() const { return m_named; }
    [[nodiscard]] Verdict verdict() const { return !m_named && isDenied(Role::Solid) ? Role::None : m_named; }

private:
    [[nodiscard]] RoleSet read(std::string_view name, Where where) const {
        return rolesIn(name, m_mayBePlayer ? where : Where::NotPlayer, m_vocabulary);
    }

    [[nodiscard]] RoleSet readAll(std::span<const std::string> names, Where where) const {
        RoleSet roles = 0;
        for (const std::string& name : names) {
            roles |= read(name, where);
        }
        return roles;
    }

    [[nodiscard]] bool isDenied(Role role) const { return (m_denied & bitOf(role)) != 0; }

    /// A platform that is not one-way, and ice that is not ice, are still solid.
    [[nodiscard]] RoleSet allowed(RoleSet roles) const {
        constexpr RoleSet kindsOfSolid = bitOf(Role::OneWay) | bitOf(Role::Ice);
        roles |= (roles & m_denied & kindsOfSolid) != 0 ? bitOf(Role::Solid) : 0;
        return roles & ~m_denied & ~(isDenied(Role::Solid) ? kindsOfSolid : 0);
    }

    void decide(RoleSet roles) {
        if (!m_named && roles != 0) {
            m_named = static_cast<Role>(std::countr_zero(roles));
        }
    }

    Vocabulary m_vocabulary;
    bool m_mayBePlayer;
    RoleSet m_denied = 0;
    Verdict m_named;
};

Vocabulary vocabularyFor(const Pickable& item, int version) {
    if (version < 2) {
        return Vocabulary::First;
    }
    return item.object != nullptr ? Vocabulary::Objects : Vocabulary::Cells;
}

/// Whether it has a name, and no class that says more than that it is a thing.
bool isOnlyNamed(const SourceObject& object) {
    return !object.name.empty() && std::ranges::all_of(object.traits.classes, [](const std::string& name) {
        return wordsOf(name).size() == 1 && hasWord(name, {"spawn", "entity", "object", "actor"});
    });
}

/// Of the tile or object, and then of its layer.
Verdict afterHearingWhole(Hearing hearing, const Pickable& item, Vocabulary vocabulary) {
    RoleSet names = 0;
    if (item.object == nullptr) {
        names = rolesIn(item.tile->valueName, Where::NotPlayer, vocabulary);
    } else if (item.isPoint()) {
        const RoleSet roles = rolesIn(item.object->name, Where::Class, vocabulary);
        names = (roles & bitOf(Role::None)) == 0 ? roles & bitOf(Role::Player) : 0;
    }
    if (vocabulary != Vocabulary::Objects) {
        hearing.hear(item.traits, names);
    } else if (isOnlyNamed(*item.object)) {
        hearing.hear({.properties = item.traits.properties, .groups = item.traits.groups}, names);
        hearing.hearName(item);
    } else {
        hearing.hear(item.traits, names);
        if (wordsOf(item.object->name).size() == 1 || saysWhatItIs(item.object->name)) { // A longer one is a label.
            hearing.hearName(item);
        }
    }
    hearing.hear(item.layer);
    return hearing.verdict();
}

Hearing hearingOfShape(const SourceTile& tile, const Traits& shape, Vocabulary vocabulary) {
    Hearing hearing(vocabulary, false);
    hearing.hear(shape);
    hearing.hear(tile.shapeGroup);
    return hearing;
}

bool leadsToALevel(const Traits& traits) {
    return std::ranges::any_of(traits.properties, [](const Property& own) {
        return own.isText && own.text.ends_with(".tscn") &&
               hasWord(own.name, {"level", "next", "target", "destination"});
    });
}

/// The engine has said whether it blocks, so words only say what else it does.
Role roleByNature(const Pickable& item, Nature nature) {
    if (nature == Nature::Player || item.isPart()) {
        return nature == Nature::Player ? Role::Player : Role::None;
    }
    const Vocabulary vocabulary = vocabularyFor(item, 2);
    const bool blocks = nature == Nature::Solid || nature == Nature::OneWay;
    Hearing hearing(vocabulary, false);
    hearing.ruleOut(
        blocks ? ~(bitOf(Role::Enemy) | bitOf(Role::Deadly) | bitOf(Role::Spring) | bitOf(Role::Ice) | footings)
               : footings);
    if (item.object != nullptr) {
        hearing.hearName(item);
    }
    hearing.hear(item.traits);
    if (nature == Nature::Sensor) {
        if (item.shapeTraits() != nullptr) {
            hearing.hear(*item.shapeTraits());
        }
        if (!hearing.named() && leadsToALevel(item.traits)) {
            return Role::Goal;
        }
        if (!item.isCalled({"door", "gate", "portal", "teleporter", "sign", "npc"})) { // Wherever it was filed.
            hearing.hear(item.layer);
        }
    }
    const Role named = hearing.named().value_or(Role::None);
    if (!blocks || (named != Role::None && named != Role::Solid && named != Role::OneWay)) {
        return named;
    }
    return nature == Nature::OneWay ? Role::OneWay : Role::Solid;
}

} // namespace

bool isArtLayer(const SourceLayer& layer, int version) {
    Hearing hearing(version < 2 ? Vocabulary::First : Vocabulary::Cells, false);
    hearing.hear(layer);
    return layer.isArt || hearing.named() == Role::None;
}

Verdict verdictOnWhole(const Pickable& item, int version) {
    const Vocabulary vocabulary = vocabularyFor(item, version);
    return isArtLayer(item.layer, version)
               ? Role::None
               : afterHearingWhole(Hearing(vocabulary, item.object != nullptr), item, vocabulary);
}

Verdict verdictOnItself(const Pickable& item) {
    static const SourceLayer nameless;
    return afterHearingWhole(Hearing(Vocabulary::Objects, true), {nameless, item.traits, item.tile, item.object},
                             Vocabulary::Objects);
}

Verdict verdictOn(const Pickable& item, const ShapeWords& words, int version) {
    if (item.nature() != Nature::Unstated) {
        return roleByNature(item, item.nature());
    }
    const Verdict whole = verdictOnWhole(item, version);
    if (item.shapeTraits() == nullptr || isArtLayer(item.layer, version)) {
        return whole;
    }
    const Vocabulary vocabulary = vocabularyFor(item, version);
    const Hearing ofShape = hearingOfShape(*item.tile, *item.shapeTraits(), vocabulary);
    if (whole == Role::Player) { // Its body is the shapes that collide, if any do.
        return words.anyMayCollide && ofShape.deniesSolid() ? Role::None : Role::Player;
    }
    if (words.allSaySolid) {
        // Some engines want that word on every shape, so a spike whose shapes all collide is still a spike.
        Hearing ofTile = ofShape.withoutVerdict();
        ofTile.hear(item.traits);
        return ofTile.named() > Role::None ? std::min(ofTile.named(), ofShape.named()) : ofShape.named();
    }
    return afterHearingWhole(ofShape, item, vocabulary);
}

bool isSensor(const Pickable& item, int version) {
    return item.shapeTraits() != nullptr &&
           hearingOfShape(*item.tile, *item.shapeTraits(), vocabularyFor(item, version)).deniesSolid();
}

ShapeWords shapeWordsOf(const SourceTile& tile, int version) {
    ShapeWords words{.allSaySolid = !tile.shapeTraits.empty()};
    for (const Traits& shape : tile.shapeTraits) {
        const Hearing hearing = hearingOfShape(tile, shape, version < 2 ? Vocabulary::First : Vocabulary::Cells);
        const Verdict named = hearing.named();
        words.anyMayCollide = words.anyMayCollide || !hearing.deniesSolid();
        words.anyIsKnown = words.anyIsKnown || named;
        words.allSaySolid = words.allSaySolid && named == Role::Solid;
    }
    return words;
}

} // namespace graze::core
