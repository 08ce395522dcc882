#include "formats/import/guess.h"

#include <bit>

namespace graze::core {
namespace {

/// Where a word stands, which decides whether it can name the player.
enum class Where : std::uint8_t { NotPlayer, Class, Other };

/// A bit for each role.
using RoleSet = unsigned;

constexpr RoleSet bitOf(Role role) {
    return 1U << static_cast<unsigned>(role);
}

/// Two words are written as one here, and match either way.
constexpr std::array<std::pair<std::string_view, Role>, 37> vocabulary{{
    {"background", Role::None}, {"shadow", Role::None},      {"deco", Role::None},         {"decor", Role::None},
    {"decoration", Role::None}, {"text", Role::None},        {"button", Role::None},       {"nonblocking", Role::None},
    {"nocollide", Role::None},  {"nocollision", Role::None}, {"nonsolid", Role::None},     {"notsolid", Role::None},
    {"player", Role::Player},   {"hero", Role::Player},      {"spawnpoint", Role::Player}, {"start", Role::Player},
    {"exit", Role::Goal},       {"goal", Role::Goal},        {"spike", Role::Deadly},      {"lava", Role::Deadly},
    {"hazard", Role::Deadly},   {"lethal", Role::Deadly},    {"deadly", Role::Deadly},     {"ladder", Role::Ladder},
    {"oneway", Role::OneWay},   {"platform", Role::OneWay},  {"ice", Role::Ice},           {"collision", Role::Solid},
    {"collide", Role::Solid},   {"collider", Role::Solid},   {"collidable", Role::Solid},  {"solid", Role::Solid},
    {"wall", Role::Solid},      {"obstacle", Role::Solid},   {"blocking", Role::Solid},    {"impassable", Role::Solid},
    {"water", Role::Water},
}};

bool isUpper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}
bool isLower(char letter) {
    return (letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) >= 0x80;
}

/// In lower case. "NPCWalls_2" has "npc" and "walls".
std::vector<std::string> wordsOf(std::string_view name) {
    std::vector<std::string> words;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const char letter = name[i];
        const char before = i > 0 ? name[i - 1] : ' ';
        if (!isUpper(letter) && !isLower(letter)) {
            continue;
        }
        const bool endsCapitals = isUpper(letter) && i + 1 < name.size() && isLower(name[i + 1]);
        if (isLower(before) ? isUpper(letter) : (!isUpper(before) || endsCapitals)) {
            words.emplace_back();
        }
        words.back() += isUpper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return words;
}

bool isFormOf(std::string_view word, std::string_view known) {
    return word.starts_with(known) &&
           (word == known || word.substr(known.size()) == "s" || (known == "hero" && word == "heroes"));
}

RoleSet rolesIn(std::string_view name, Where where) {
    const std::vector<std::string> words = wordsOf(name);
    RoleSet roles = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string pair = i + 1 < words.size() ? words[i] + words[i + 1] : "";
        for (const auto& [known, role] : vocabulary) {
            if (known.front() != words[i].front()) { // A large map asks this millions of times.
                continue;
            }
            const bool counts =
                role != Role::Player || where == Where::Class || (where == Where::Other && known != "start");
            roles |= counts && (isFormOf(words[i], known) || isFormOf(pair, known)) ? bitOf(role) : 0;
        }
    }
    return (roles & bitOf(Role::Solid)) != 0 && where != Where::Class ? roles & ~bitOf(Role::Player) : roles;
}

/// "is_player" and "PlayerStart" say what a thing is, but "player_only" and "hurts_hero" what it does to the player.
bool saysWhatItIs(std::string_view property) {
    constexpr auto plain = std::to_array<std::string_view>({"player", "hero", "spawnpoint", "spawn", "point", "start",
                                                            "starting", "position", "is", "the", "main", "character"});
    return std::ranges::all_of(wordsOf(property), [&](const std::string& word) {
        return std::ranges::any_of(plain, [&](std::string_view known) { return isFormOf(word, known); });
    });
}

/// Its words run together, without those that only make a flag of it.
std::string soleWordOf(std::string_view property) {
    constexpr auto plain = std::to_array<std::string_view>({"is", "has", "can", "use", "enable", "enabled"});
    std::string rest;
    for (const std::string& word : wordsOf(property)) {
        rest += std::ranges::count(plain, word) > 0 ? "" : word;
    }
    return rest;
}

/// What it rules out by being false: "is_solid" does, but "collides_with_bullets" does not.
RoleSet rolesDeniedBy(std::string_view property) {
    const std::string rest = soleWordOf(property);
    const auto entry = std::ranges::find_if(vocabulary, [&](const auto& own) { return isFormOf(rest, own.first); });
    return entry == vocabulary.end() || entry->second == Role::None ? 0 : bitOf(entry->second);
}

/// An engine's word for a shape that only reports what touches it.
bool saysSensor(std::string_view property) {
    const std::string word = soleWordOf(property);
    return word == "sensor" || word == "trigger";
}

/// Weighs what is said of a thing, from the nearest word to the farthest. The first rank to name a role decides, and a
/// false property rules its role out for the names beside it and for all that is farther.
class Hearing {
public:
    explicit Hearing(bool mayBePlayer) : m_mayBePlayer(mayBePlayer) {}

    /// `names` are roles that weigh as much as a class.
    void hear(const Traits& traits, RoleSet names = 0) {
        RoleSet affirmed = 0;
        RoleSet denied = 0;
        forPlainProperties(traits.properties, [&](const Property& property) {
            if (property.isTrue) {
                denied |= saysSensor(property.name) ? bitOf(Role::Solid) : 0;
                affirmed |= read(property.name, saysWhatItIs(property.name) ? Where::Other : Where::NotPlayer);
            } else if (property.isFalse) {
                denied |= rolesDeniedBy(property.name);
            }
        });
        affirmed = allowed(affirmed);
        m_denied |= denied;
        decide(affirmed | allowed(names | readAll(traits.classes, Where::Class)));
        decide(allowed(readAll(traits.groups, Where::Class)));
    }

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
        return rolesIn(name, m_mayBePlayer ? where : Where::NotPlayer);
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

    bool m_mayBePlayer;
    RoleSet m_denied = 0;
    Verdict m_named;
};

bool isArtLayer(const SourceLayer& layer) {
    Hearing hearing(false);
    hearing.hear(layer);
    return layer.isArt || hearing.named() == Role::None;
}

/// Of the tile or object, and then of its layer.
Verdict afterHearingWhole(Hearing hearing, const Pickable& item) {
    RoleSet names = 0;
    if (item.object == nullptr) {
        names = rolesIn(item.tile->valueName, Where::NotPlayer);
    } else if (item.isPoint()) {
        const RoleSet roles = rolesIn(item.object->name, Where::Class);
        names = (roles & bitOf(Role::None)) == 0 ? roles & bitOf(Role::Player) : 0;
    }
    hearing.hear(item.traits, names);
    hearing.hear(item.layer);
    return hearing.verdict();
}

Hearing hearingOfShape(const SourceTile& tile, const Traits& shape) {
    Hearing hearing(false);
    hearing.hear(shape);
    hearing.hear(tile.shapeGroup);
    return hearing;
}

} // namespace

Verdict verdictOnWhole(const Pickable& item) {
    return isArtLayer(item.layer) ? Role::None : afterHearingWhole(Hearing(item.object != nullptr), item);
}

Verdict verdictOn(const Pickable& item, const ShapeWords& words) {
    const Verdict whole = verdictOnWhole(item);
    if (item.shapeTraits() == nullptr || isArtLayer(item.layer)) {
        return whole;
    }
    const Hearing ofShape = hearingOfShape(*item.tile, *item.shapeTraits());
    if (whole == Role::Player) { // Its body is the shapes that collide, if any do.
        return words.anyMayCollide && ofShape.deniesSolid() ? Role::None : Role::Player;
    }
    if (words.allSaySolid) {
        // Some engines want that word on every shape, so a spike whose shapes all collide is still a spike.
        Hearing ofTile = ofShape.withoutVerdict();
        ofTile.hear(item.traits);
        return ofTile.named() > Role::None ? std::min(ofTile.named(), ofShape.named()) : ofShape.named();
    }
    return afterHearingWhole(ofShape, item);
}

bool isSensor(const Pickable& item) {
    return item.shapeTraits() != nullptr && hearingOfShape(*item.tile, *item.shapeTraits()).deniesSolid();
}

ShapeWords shapeWordsOf(const SourceTile& tile) {
    ShapeWords words{.allSaySolid = !tile.shapeTraits.empty()};
    for (const Traits& shape : tile.shapeTraits) {
        const Hearing hearing = hearingOfShape(tile, shape);
        const Verdict named = hearing.named();
        words.anyMayCollide = words.anyMayCollide || !hearing.deniesSolid();
        words.anyIsKnown = words.anyIsKnown || named;
        words.allSaySolid = words.allSaySolid && named == Role::Solid;
    }
    return words;
}

} // namespace graze::core
