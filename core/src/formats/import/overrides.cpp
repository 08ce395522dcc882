#include "formats/import/overrides.h"

#include "formats/common/files.h"
#include "formats/common/json_writer.h"
#include "formats/graze/object_patch.h"
#include "formats/import/link.h"
#include "formats/import/names.h"
#include "formats/picture/picture_tile.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

void setMember(Extras& members, Extra member) {
    const auto old =
        std::ranges::find_if(members, [&](const Extra& own) { return equalsIgnoringCase(own.key, member.key); });
    (old != members.end() ? *old : members.emplace_back()) = std::move(member);
}

/// A change of some settings keeps the others that were set before. One with a type starts afresh.
RawJson motionAfter(const RawJson& earlier, const RawJson& change) {
    std::optional<Extras> settings = membersIn(earlier);
    const Extras changed = membersIn(change).value_or(Extras());
    if (!settings || changed.empty() || std::ranges::count(changed, "type", &Extra::key) > 0) {
        return change;
    }
    std::ranges::for_each(changed, [&](const Extra& own) { setMember(*settings, own); });
    RawJson motion;
    JsonScope(motion.text, "{}").addExtras(*settings);
    return motion;
}

void addOverride(SourceLink& link, const std::string& id, Extras changes) {
    Extras& patch = link.overrides[importedIdOf(link, id)];
    if (std::ranges::count(changes, "shape", &Extra::key) > 0) { // The old kind's sizes mean nothing any more.
        constexpr auto sizes = std::to_array<std::string_view>({"w", "h", "r", "base", "height", "points"});
        std::erase_if(patch, [&](const Extra& old) { return std::ranges::count(sizes, old.key) > 0; });
    }
    for (Extra& change : changes) {
        if (const auto old = std::ranges::find(patch, "motion", &Extra::key);
            old != patch.end() && change.key == "motion") {
            change.value = motionAfter(old->value, change.value);
        }
        setMember(patch, std::move(change));
    }
}

/// The imported objects of `list` that lie in blocks which `other` does not share, by id.
std::map<std::string, int> touchedImports(const ObjectList& list, const ObjectList& other) {
    std::set<const std::vector<Object>*> shared;
    for (std::size_t b = 0; b < other.blocks().size(); ++b) {
        shared.insert(&*other.blocks()[b]);
    }
    std::map<std::string, int> touched;
    for (std::size_t b = 0; b < list.blocks().size(); ++b) {
        const std::vector<Object>& block = *list.blocks()[b];
        for (std::size_t i = shared.contains(&block) ? block.size() : 0; i < block.size(); ++i) {
            if (block[i].imported) {
                touched.emplace(block[i].id, list.startOfBlock(b) + static_cast<int>(i));
            }
        }
    }
    return touched;
}

/// A picture's shape has no id but its place, so that is kept.
Extras deletionOf(const Object& object, const SourceLink& link) {
    Extras patch{{"gone", {"true"}}};
    if (hasExtension(pathOf(link.path), ".png") && object.shape.kind == ShapeKind::Polygon) {
        const std::array<Vec2, 4> corners = Box::around(object.shape.points).corners();
        appendJson(patch.emplace_back(Extra{"points"}).value.text, Polygon(corners.begin(), corners.end()));
    }
    return patch;
}

void recordReshaping(const Scene& before, const Scene& after, SourceLink& link) {
    for (const TileType& now : *after.tileTypes) {
        const auto old = std::ranges::find(*before.tileTypes, now.glyph, &TileType::glyph);
        if (isPictureGlyph(now.glyph) && old != before.tileTypes->end() && *old != now &&
            (std::erase(link.reshaped, old->name) > 0 || old->polygons != now.polygons)) {
            link.reshaped.push_back(now.name);
        }
    }
}

void recordObjects(const Scene& before, Scene& after, SourceLink& link) {
    std::map<std::string, int> now = touchedImports(after.objects, before.objects);
    const std::map<std::string, int> then = touchedImports(before.objects, after.objects);
    for (const auto& [id, index] : then) {
        auto same = now.find(id);
        if (same == now.end() && before.objects.size() == after.objects.size() &&
            !then.contains(after.objects[index].id)) {
            same = now.find(after.objects[index].id); // It was renamed.
        }
        if (same == now.end()) {
            addOverride(link, id, deletionOf(before.objects[index], link));
            continue;
        }
        if (before.objects[index] != after.objects[same->second]) {
            addOverride(link, id, leastPatchBetween(before.objects[index], after.objects[same->second]));
        }
        now.erase(same);
    }
    for (const auto& copy : now) {
        after.objects.edit(copy.second).imported = false;
    }
}

std::optional<Problem> checkCells(const Scene& before, const Scene& after, const SourceLink& link) {
    const auto refusal = [&](const std::string& what, std::string_view other) {
        return Problem{{},
                       fmt::format("{} comes from {}. Change it there, {}, or choose Detach from source.", what,
                                   pathText(pathOf(link.path).filename()), other)};
    };
    for (const Layer& old : before.layers) {
        const auto now = std::ranges::find(after.layers, old.id, &Layer::id);
        if (old.imported && (now == after.layers.end() || !now->imported || now->cells != old.cells ||
                             now->offset != old.offset || now->cellSize != old.cellSize)) {
            return refusal("The layer " + inQuotes(old.id), "paint over it on another layer");
        }
    }
    if (before.tileTypes != after.tileTypes) {
        const std::set<Glyph> imported = glyphsInLayers(before, true);
        for (const TileType& old : *before.tileTypes) {
            if (!isBuiltInGlyph(old.glyph) && imported.contains(old.glyph) &&
                std::ranges::find(*after.tileTypes, old) == after.tileTypes->end()) {
                return refusal("The tile type " + inQuotes(old.shownName()), "give it another role");
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Problem> recordOverrides(const Scene& before, Scene& after) {
    std::optional<SourceLink> link = before.source == after.source ? linkOf(after) : std::nullopt;
    if (!link) {
        return std::nullopt;
    }
    if (std::optional<Problem> refusal = checkCells(before, after, *link)) {
        return refusal;
    }
    for (Layer& layer : after.layers) {
        layer.imported = layer.imported && before.findLayer(layer.id);
    }
    recordObjects(before, after, *link);
    if (before.tileTypes != after.tileTypes) {
        recordReshaping(before, after, *link);
    }
    setLink(after, *link);
    return std::nullopt;
}

} // namespace graze::core
