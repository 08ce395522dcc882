#include "formats/import/roles.h"

#include "formats/import/guess.h"

namespace graze::core {
namespace {

/// A larger one is where enemies roam or items fall.
bool isOfACreaturesSize(const SourceMap& map, const SourceObject& object) {
    constexpr double most = 8; // cells
    const Vec2 size = boxOf(object).size();
    return object.tile || std::max(size.x / map.cellSize.x, size.y / map.cellSize.y) <= most;
}

bool comesAndGoes(const SourceObject& object, Verdict verdict) {
    return verdict == Role::Enemy || verdict == Role::Pickup || kindOf(object.motion) == MotionKind::Path ||
           (object.isBody && verdict != Role::Player);
}

/// A rule for a creature does not mean its senses, and none means the player's own hit box.
bool mayPick(const Rule& rule, const Pickable& item) {
    return !item.isPart() || (item.nature() == Nature::Part && rule.kind == Rule::Kind::Name);
}

} // namespace

Picker::Picker(const SourceMap& map, std::span<const Rule> rules, int version)
    : m_map(map), m_rules(rules), m_version(map.isExport() ? 0 : version) {
    for (const SourceTile& tile : map.tiles) {
        if (!tile.shapeTraits.empty()) {
            m_shapeWords[&tile] = shapeWordsOf(tile, m_version);
        }
    }
    m_wordsFindNoSolid = m_version > 0 && !wordsFindSolid();
    if (weighsEvidence()) {
        findMixedLayers();
        m_evidence = weighEvidence(map, *this);
    }
}

void Picker::findMixedLayers() {
    for (const SourceLayer& layer : m_map.layers) {
        const auto isCreature = [&](const SourceObject& object) {
            const Verdict own = verdictOnItself(pickableOf(m_map, layer, object));
            return own == Role::Player || own == Role::Enemy;
        };
        if (!m_map.hasOwnIds && std::ranges::any_of(layer.objects, isCreature)) {
            m_mixedLayers.insert(&layer);
        }
    }
}

/// Whether an object's shape or company speaks against what words make of it.
bool Picker::isOverruled(const Pickable& item, Role role) const {
    if (item.nature() != Nature::Unstated) {
        return false;
    }
    if (role == Role::Enemy || role == Role::Pickup) {
        return !isOfACreaturesSize(m_map, *item.object);
    }
    const bool isNamed = !item.object->name.empty() || !item.traits.classes.empty();
    return isFooting(role) && (item.isPoint() || (isNamed && item.shapeTraits() == nullptr &&
                                                  m_mixedLayers.contains(&item.layer) && !verdictOnItself(item)));
}

bool Picker::wordsFindSolid() const {
    bool found = false;
    forPickables(m_map, m_map.layers, [&](const Pickable& item, std::size_t) {
        if (!found && !item.isPoint() && item.shape == 0 && (item.object == nullptr || !weighsEvidence())) {
            const Verdict verdict = verdictOnWhole(item, m_version);
            found = verdict == Role::Solid || (verdict == Role::OneWay && !weighsEvidence());
        }
    });
    return found;
}

Pick Picker::guessed(const Pickable& item) const {
    const SourceTile* tile = item.tile;
    const ShapeWords words = item.shapeTraits() != nullptr ? m_shapeWords.at(tile) : ShapeWords{};
    const Verdict verdict = verdictOn(item, words, m_version);
    if (item.object == nullptr && verdict.value_or(Role::OneWay) == Role::OneWay &&
        m_evidence.makesSolid(item.layer, verdict.has_value())) {
        return {.role = Role::Solid, .isOpen = !verdict};
    }
    if (m_map.isForTrace && weighsEvidence() && item.object != nullptr && comesAndGoes(*item.object, verdict)) {
        return {};
    }
    if (verdict && weighsEvidence() && item.object != nullptr && isOverruled(item, *verdict)) {
        return {};
    }
    const bool standsIn =
        m_wordsFindNoSolid && tile != nullptr && (!tile->shapes.empty() || tile->kind != SourceTile::Kind::Tile);
    return {.role = verdict.value_or(standsIn || words.anyIsKnown ? Role::Solid : Role::None), .isOpen = !verdict};
}

/// A rule that makes a whole tile a body or a solid does not mean the sensors beside its other shapes.
bool Picker::passesOver(const Rule& rule, Pickable item) const {
    const bool blocks = rule.role == Role::Player || tileTypeFor(rule.role).surface.solid;
    if (m_version == 0 || !blocks || rule.role == Role::None || !isSensor(item, m_version) ||
        !m_shapeWords.at(item.tile).anyMayCollide) {
        return false;
    }
    item.shape = item.tile->shapeTraits.size(); // No shape's traits.
    return rule.picks(m_map, item);
}

Pick Picker::pick(const Pickable& item) const {
    for (auto rule = m_rules.rbegin(); rule != m_rules.rend(); ++rule) {
        if (mayPick(*rule, item) && rule->picks(m_map, item) && !passesOver(*rule, item)) {
            return {rule->role, true};
        }
    }
    return m_version > 0 ? guessed(item) : Pick{};
}

std::vector<Pick> Picker::pickShapes(Pickable item) const {
    std::vector<Pick> picked(item.countOfParts());
    for (item.shape = 0; item.shape < picked.size(); ++item.shape) {
        picked[item.shape] = pick(item);
    }
    return picked;
}

bool Picker::findsAny(std::span<const SourceLayer> layers, std::initializer_list<Role> roles) const {
    bool found = false;
    forPickables(m_map, layers, [&](const Pickable& item, std::size_t) {
        found = found || std::ranges::count(roles, pick(item).role) > 0;
    });
    return found;
}

} // namespace graze::core
