#include "formats/import/words.h"

namespace graze::core {
namespace {

struct RoleWords {
    Vocabulary since;
    Role role;
    std::string_view words;
};

constexpr auto roleWords = std::to_array<RoleWords>({
    {Vocabulary::First, Role::None,
     "background shadow deco decor decoration text button nonblocking nocollide nocollision nonsolid notsolid"},
    {Vocabulary::First, Role::Player, "player hero spawnpoint start"},
    {Vocabulary::First, Role::Goal, "exit goal"},
    {Vocabulary::First, Role::Deadly, "spike lava hazard lethal deadly"},
    {Vocabulary::First, Role::Ladder, "ladder"},
    {Vocabulary::First, Role::OneWay, "oneway platform"},
    {Vocabulary::First, Role::Ice, "ice"},
    {Vocabulary::First, Role::Solid, "collision collide collider collidable solid wall obstacle blocking impassable"},
    {Vocabulary::First, Role::Water, "water"},
    {Vocabulary::Cells, Role::None, "camera noncollidable noncolliding"},
    {Vocabulary::Cells, Role::Checkpoint, "checkpoint savepoint"},
    {Vocabulary::Cells, Role::Goal, "finish levelend endlevel nextlevel"},
    {Vocabulary::Cells, Role::Spring, "spring springboard trampoline jumppad bouncepad bouncer"},
    {Vocabulary::Cells, Role::Pickup, "coin gem key diamond pickup collectible collectable"},
    {Vocabulary::Cells, Role::Enemy, "enemy enemies mob monster"},
    {Vocabulary::Cells, Role::Deadly,
     "saw sawblade kill killzone killbox killplane death deathzone deadzone diezone danger dangerzone trap thorn acid"},
    {Vocabulary::Cells, Role::Ladder, "climbable"},
    {Vocabulary::Cells, Role::OneWay, "jumpthrough jumpthru dropthrough semisolid"},
    {Vocabulary::Cells, Role::Solid, "block blocker blocked barrier colliding unwalkable"},
    {Vocabulary::Objects, Role::Player,
     "spawn playerstart playerspawn startpos startposition startpoint spawnpos spawnposition"},
    {Vocabulary::Objects, Role::Goal, "flag victory end"},
    {Vocabulary::Objects, Role::Pickup, "item powerup star heart fruit cherry cherries apple potion"},
    {Vocabulary::Objects, Role::Enemy, "foe boss slime zombie skeleton goblin spider snail crab bat bee ghost"},
    {Vocabulary::Objects, Role::Solid,
     "ground floor terrain ceiling slope brick pipe boundary boundaries lift elevator"},
});

struct KnownWord {
    std::string_view word;
    Vocabulary since;
    Role role;
};

/// Sorted, since a large map asks millions of times.
const std::vector<KnownWord>& knownWords() {
    static const std::vector<KnownWord> all = [] {
        std::vector<KnownWord> words;
        for (const RoleWords& row : roleWords) {
            for (const std::string_view word : split(row.words, " ")) {
                words.push_back({word, row.since, row.role});
            }
        }
        std::ranges::sort(words, {}, &KnownWord::word);
        return words;
    }();
    return all;
}

bool isUpper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}
bool isLower(char letter) {
    return (letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) >= 0x80;
}

bool isFormOf(std::string_view word, std::string_view known) {
    return word.starts_with(known) &&
           (word == known || word.substr(known.size()) == "s" || (known == "hero" && word == "heroes"));
}

/// Null if it is unknown.
const KnownWord* lookUp(std::string_view word, Vocabulary vocabulary) {
    const std::size_t ending = word == "heroes" ? 2 : (word.ends_with('s') ? 1 : 0);
    for (const std::string_view form : {word, word.substr(0, word.size() - ending)}) {
        const auto found = std::ranges::lower_bound(knownWords(), form, {}, &KnownWord::word);
        if (found != knownWords().end() && found->word == form && found->since <= vocabulary) {
            return &*found;
        }
    }
    return nullptr;
}

/// Calls `visit(word)` for each word, and for each two neighbours as one.
template <class Visit>
void forWordsAndPairs(std::string_view name, Visit visit) {
    const std::vector<std::string> words = wordsOf(name);
    for (std::size_t i = 0; i < words.size(); ++i) {
        visit(words[i]);
        if (i + 1 < words.size()) {
            visit(words[i] + words[i + 1]);
        }
    }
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

/// Words change each other: a coin block is no coin, an enemy's spawn no player, and an enemy's wall nothing to a
/// player.
RoleSet inContext(RoleSet roles, std::string_view name) {
    const auto has = [&](RoleSet some) { return (roles & some) != 0; };
    if (has(bitOf(Role::Player)) && !hasWord(name, {"player", "hero"}) && !saysStart(name)) {
        roles &= ~bitOf(Role::Player);
    }
    if (has(bitOf(Role::Enemy)) &&
        hasWord(name, {"wall", "block", "blocker", "barrier", "collision", "collider", "bound", "boundary", "limit",
                       "path", "waypoint", "patrol", "turn", "stop"})) {
        return bitOf(Role::None);
    }
    if (has(bitOf(Role::Goal)) && hasWord(name, {"end"}) && wordsOf(name).size() > 1 &&
        !hasWord(name, {"level", "point", "zone", "flag", "goal", "exit", "finish"})) {
        roles &= ~bitOf(Role::Goal);
    }
    if (has(bitOf(Role::Pickup)) && (has(footings) || hasWord(name, {"door", "gate", "lock"}))) {
        roles &= ~bitOf(Role::Pickup);
    }
    const bool onlySenses =
        has(footings | bitOf(Role::Enemy)) &&
        hasWord(name, {"sensor", "trigger", "detector", "detection", "sight", "vision", "range", "aggro"});
    return onlySenses ? bitOf(Role::None) : roles;
}

} // namespace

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

RoleSet rolesIn(std::string_view name, Where where, Vocabulary vocabulary) {
    RoleSet roles = 0;
    forWordsAndPairs(name, [&](std::string_view word) {
        if (const KnownWord* known = lookUp(word, vocabulary)) {
            const bool counts = known->role != Role::Player || where == Where::Class ||
                                (where == Where::Other && known->word != "start");
            roles |= counts ? bitOf(known->role) : 0;
        }
    });
    roles &= (roles & bitOf(Role::Solid)) != 0 && where != Where::Class ? ~bitOf(Role::Player) : ~0U;
    return vocabulary == Vocabulary::First ? roles : inContext(roles, name);
}

RoleSet rolesDeniedBy(std::string_view property, Vocabulary vocabulary) {
    const KnownWord* known = lookUp(soleWordOf(property), std::min(vocabulary, Vocabulary::Cells));
    return known == nullptr || known->role == Role::None ? 0 : bitOf(known->role);
}

bool saysWhatItIs(std::string_view name) {
    constexpr auto plain = std::to_array<std::string_view>({"player", "hero", "spawnpoint", "spawn", "point", "start",
                                                            "starting", "position", "is", "the", "main", "character"});
    return std::ranges::all_of(wordsOf(name), [&](const std::string& word) {
        return std::ranges::any_of(plain, [&](std::string_view known) { return isFormOf(word, known); });
    });
}

bool saysStart(std::string_view name) {
    constexpr auto fillers =
        std::to_array<std::string_view>({"player", "hero", "level", "the", "main", "is", "starting", "point",
                                         "position", "pos", "location", "marker", "area", "d"});
    const std::vector<std::string> words = wordsOf(name);
    const auto isStart = [](const std::string& word) {
        return word.find("spawn") != std::string::npos || word.find("start") != std::string::npos;
    };
    const auto isKnown = [&](const std::string& word) {
        const KnownWord* known = lookUp(word, Vocabulary::Objects);
        return std::ranges::count(fillers, word) > 0 || (known != nullptr && known->role == Role::Player);
    };
    return std::ranges::any_of(words, isStart) && std::ranges::all_of(words, isKnown);
}

bool saysSensor(std::string_view property) {
    const std::string word = soleWordOf(property);
    return word == "sensor" || word == "trigger";
}

bool hasWord(std::string_view name, std::initializer_list<std::string_view> known) {
    bool found = false;
    forWordsAndPairs(name, [&](std::string_view word) {
        found = found || std::ranges::any_of(known, [&](std::string_view own) { return isFormOf(word, own); });
    });
    return found;
}

std::string_view pickupWordIn(std::string_view name) {
    constexpr auto general = std::to_array<std::string_view>({"pickup", "collectible", "collectable", "item"});
    std::string_view found;
    forWordsAndPairs(name, [&](std::string_view word) {
        const KnownWord* known = lookUp(word, Vocabulary::Objects);
        if (known != nullptr && known->role == Role::Pickup && std::ranges::count(general, known->word) == 0) {
            found = known->word == "cherries" ? "cherry" : known->word;
        }
    });
    return found;
}

} // namespace graze::core
