#include "formats/import/scene_builder.h"

#include "formats/import/exported.h"
#include "formats/import/import_request.h"
#include "formats/import/names.h"
#include "formats/import/placement.h"
#include "formats/import/words.h"
#include "model/validate.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

bool collides(const Pick& pick) {
    return pick.role != Role::None && pick.role != Role::Player;
}

/// The tile's shapes by their role, in the order in which the roles first come. `picks` are from `pickShapes`.
std::vector<std::pair<Pick, std::vector<Shape>>> partsOf(const SourceTile& tile, std::span<const Pick> picks) {
    if (picks.size() == 1) {
        return {{picks.front(), tile.shapes}};
    }
    std::vector<std::pair<Pick, std::vector<Shape>>> parts;
    for (std::size_t i = 0; i < picks.size(); ++i) {
        const auto part = std::ranges::find_if(parts, [&](const auto& own) { return own.first.role == picks[i].role; });
        (part != parts.end() ? *part : parts.emplace_back(picks[i], 0)).second.push_back(tile.shapes[i]);
    }
    return parts;
}

bool hasReferences(const SourceMap& map) {
    return std::ranges::any_of(map.layers, [](const SourceLayer& layer) {
        return std::ranges::any_of(layer.objects, [](const SourceObject& own) { return !own.targets.empty(); });
    });
}

/// For an object that Graze exported to an engine, unless it was made to block, or not to, there. Says whether it was.
bool restoreExported(const Pickable& item, const Pick& pick, Object& object) {
    const Object* own = item.object->exported.get();
    const bool blocks = item.nature() == Nature::Solid || item.nature() == Nature::OneWay;
    const bool isPoint = object.shape.kind == ShapeKind::Point;
    if (own == nullptr || pick.byRule || pick.role == Role::Player ||
        blocks != (own->surface.solid && !own->marker && !isPoint)) {
        return false;
    }
    std::tie(object.surface, object.marker, object.properties) = std::tie(own->surface, own->marker, own->properties);
    object.surface.oneWay = blocks ? item.nature() == Nature::OneWay : own->surface.oneWay;
    object.tags.insert(object.tags.end(), own->tags.begin(), own->tags.end());
    object.ignores = own->ignores;
    if (linkOf(own->motion) == nullptr && canMove(object.shape.kind, kindOf(own->motion))) {
        object.motion = own->motion;
    }
    return true;
}

constexpr int rankByRule = 3;

class SceneBuilder {
public:
    SceneBuilder(SourceMap& map, const Picker& picker, const Progress& progress)
        : m_map(map),
          m_picker(picker),
          m_progress(progress),
          m_scene(m_map.isExport() ? exportedScene(m_map)
                                   : Scene{.name = m_map.name, .world = {.bounds = m_map.bounds}}),
          m_types(m_scene.tileTypes.edit()) {}

    StillScene build() {
        m_hasReferences = m_picker.weighsEvidence() && hasReferences(m_map);
        for (const SourceLayer& layer : m_map.layers) {
            const int objectsBefore = m_picked;
            const bool hasCells = addCells(layer);
            for (const SourceObject& object : layer.objects) {
                reachOrStop(m_progress, 0.7);
                addObject(layer, object);
            }
            if (layer.hasParallax && (hasCells || m_picked > objectsBefore)) {
                m_map.notes.add("layer " + inQuotes(layer.name()), "parallax is left out: collision stands still.");
            }
        }
        m_map.isTileset ? addPaintable() : keepGrid();
        connectReferences(m_scene, m_byId);
        return {std::move(m_scene), m_player, std::move(m_cast)};
    }

private:
    [[nodiscard]] bool isRestored(const Pick& pick, const Traits& traits) const {
        return m_map.isExport() && !pick.byRule && hasFields(traits);
    }

    std::string takeId(const std::string& wanted) {
        std::string id = m_ids.take(wanted);
        if (id != wanted) {
            m_map.notes.add(inQuotes(wanted), "an id that is used twice gets ~2.");
        }
        return id;
    }

    /// What a packed `TileUse` becomes in a layer. A cell holds one type, so each further role takes another layer.
    struct CellKind {
        Glyph glyph = emptyGlyph;
        std::vector<std::pair<Role, Glyph>> further;
        bool isPlayer = false;
    };

    Glyph glyphOf(const Pickable& item, const Pick& pick, std::vector<Polygon> polygons) {
        if (isRestored(pick, item.traits)) {
            return m_types.glyphFor(exportedTileType(item.traits, std::move(polygons)));
        }
        TileType type = tileTypeFor(pick.role);
        const Surface plain = std::exchange(type.surface, surfaceFor(m_map, item, pick));
        type.glyph = polygons.empty() && type.surface == plain ? type.glyph : emptyGlyph;
        type.name = type.surface.pickup.empty() ? type.name : type.surface.pickup;
        type.polygons = std::move(polygons);
        return m_types.glyphFor(std::move(type));
    }

    CellKind resolve(const SourceLayer& layer, Glyph packed) {
        const TileUse use = TileUse::of(packed);
        const SourceTile& tile = m_map.tiles[use.tile];
        CellKind kind;
        Pickable item{layer, tile.traits, &tile};
        const std::vector<Pick> picks = m_picker.pickShapes(item);
        for (const auto& [pick, shapes] : partsOf(tile, picks)) {
            item.shape = static_cast<std::size_t>(std::ranges::find(picks, pick.role, &Pick::role) - picks.begin());
            kind.isPlayer = kind.isPlayer || pick.role == Role::Player;
            if (!isRestored(pick, tile.traits) && !collides(pick)) {
                continue;
            }
            const Glyph glyph = glyphOf(item, pick, cellPolygons(tile, shapes, use.flips, layer, m_map.notes));
            if (kind.glyph == emptyGlyph) {
                kind.glyph = glyph;
            } else {
                kind.further.emplace_back(pick.role, glyph);
            }
        }
        return kind;
    }

    struct PickedCells {
        TileGrid main;
        std::map<Role, TileGrid> further;
        std::set<Cell> players;
    };

    PickedCells pickCells(const SourceLayer& source) {
        PickedCells picked;
        std::unordered_map<Glyph, CellKind> resolved;
        for (const Sheet& sheet : source.sheets) {
            std::int64_t done = 0;
            sheet.cells.forCells(CellRange::all(), [&](Cell cell, Glyph packed) {
                if (constexpr int cellsPerReport = 4096; done++ % cellsPerReport == 0) {
                    reachOrStop(m_progress, 0.6);
                }
                auto known = resolved.find(packed);
                known = known != resolved.end() ? known : resolved.emplace(packed, resolve(source, packed)).first;
                const CellKind& kind = known->second;
                if (kind.glyph != emptyGlyph) {
                    picked.main.overlayRow(cell, {&kind.glyph, 1});
                } else if (kind.isPlayer) {
                    m_map.countObject();
                    picked.players.insert(cell);
                }
                for (const auto& [role, glyph] : kind.further) {
                    m_map.addCells(picked.further[role], cell, {&glyph, 1});
                }
            });
        }
        return picked;
    }

    /// Says whether any were picked.
    bool addCells(const SourceLayer& source) {
        const Layer grid{.cellSize = source.cellSize, .offset = source.offset + Vec2{}, .imported = true};
        PickedCells picked = pickCells(source);
        for (const Cell cell : picked.players) {
            const Shape shape{.at = grid.placeOf(cell), .size = grid.cellSize};
            offerAsPlayer({m_scene.objects.size(), boundsOf(shape), rankByRule});
            m_scene.objects.append({.id = takeId(fmt::format("player#{},{}", cell.column, cell.row)),
                                    .shape = shape,
                                    .marker = true,
                                    .imported = true});
        }
        if (picked.main.filled() == 0 && (!m_map.isExport() || source.sheets.empty())) {
            return false;
        }
        const std::string name = idOf(source);
        const auto addLayer = [&](const std::string& id, TileGrid& cells) {
            Layer& layer = m_scene.layers.emplace_back(grid);
            layer.id = takeId(id);
            layer.cells = std::move(cells);
            if (m_map.isExport()) {
                layer.visible = source.visible;
                restoreLayer(source.labels.back().traits, layer);
            }
        };
        addLayer(name, picked.main);
        for (auto& [role, cells] : picked.further) {
            addLayer(fmt::format("{} {}", name, keyword(role)), cells);
        }
        return true;
    }

    /// The layer is the scene's own, to paint on.
    void addPaintable() {
        std::ranges::copy(m_map.paintable, std::back_inserter(m_scene.tileTypes.edit()));
        m_scene.layers.push_back({.id = m_ids.take("ground"), .cellSize = m_map.cellSize});
    }

    /// A scene's grid is that of its layers, so a level of objects alone needs an empty one.
    void keepGrid() {
        if (m_scene.layers.empty() && m_map.cellSize != Layer{}.cellSize) {
            m_scene.layers.push_back({.id = m_ids.take("grid"), .cellSize = m_map.cellSize, .imported = true});
        }
    }

    /// What a rule picks goes before what is called the player, and that before a mere start or a layer's word.
    [[nodiscard]] int rankOf(const Pickable& item, const Pick& pick) const {
        if (pick.byRule || !m_picker.weighsEvidence()) {
            return pick.byRule ? rankByRule : 0;
        }
        if (item.nature() == Nature::Player || item.isCalled({"player", "hero"})) {
            return 2;
        }
        return std::ranges::any_of(item.ownNames(), saysStart) ? 1 : 0;
    }

    void offerAsPlayer(const Spawn& spawn) {
        if (!m_player || spawn.rank > m_player->rank) {
            m_player = spawn;
        }
    }

    [[nodiscard]] std::string idOf(const SourceLayer& source) const {
        if (m_map.hasOwnIds) {
            return source.path();
        }
        return (source.level.empty() ? "" : source.level + "/") + (source.name().empty() ? "layer" : source.name()) +
               (source.isSkin ? " tiles" : "");
    }

    std::string idOf(const SourceObject& source) {
        if (m_map.hasOwnIds) {
            return takeId(source.id);
        }
        if (m_map.isExport() && hasFields(source.traits) && !source.name.empty()) {
            return takeId(source.name);
        }
        const std::string& name = source.traits.classes.empty() ? source.name : source.traits.classes.front();
        return takeId((name.empty() ? "object" : name) + "#" + source.id);
    }

    /// Its own, under those of its shape.
    RawJson propertiesOf(const Pickable& item) {
        if (item.shapeTraits() == nullptr) {
            return jsonOf(item.traits.properties);
        }
        Traits all = item.traits;
        all.add(item.tile->shapeGroup.properties);
        all.add(item.shapeTraits()->properties);
        m_map.countCopy({}, all);
        return jsonOf(all.properties);
    }

    void addObject(const SourceLayer& layer, const SourceObject& source) {
        Pickable item = pickableOf(m_map, layer, source);
        const std::vector<Pick> picks = m_picker.pickShapes(item);
        const std::string id = idOf(source);
        if (const auto pick = std::ranges::find(picks, Role::Player, &Pick::role); pick != picks.end()) {
            Box box;
            for (std::size_t i = 0; i < source.shapes.size(); ++i) {
                box = picks[i % picks.size()].role == Role::Player ? box.joined(boundsOf(source.shapes[i])) : box;
            }
            offerAsPlayer({m_scene.objects.size() + static_cast<int>(pick - picks.begin()),
                           box.empty() ? Box::at(source.shapes.front().at) : box, rankOf(item, *pick), &source});
        }
        for (; item.shape < source.shapes.size(); ++item.shape) {
            const Pick& pick = picks[item.shape % picks.size()];
            std::string_view flaw;
            Shape shape = mended(source.shapes[item.shape], flaw);
            if (shape.kind == ShapeKind::Point && !source.exported) {
                shape = shapeForPoint(m_map, shape.at, pick).value_or(shape);
            }
            Object object = Object::of(shape.kind);
            object.id = item.shape == 0 ? id : m_ids.take(id);
            object.shape = std::move(shape);
            if (!flaw.empty()) {
                m_map.notes.add(object.id, flaw);
            }
            if (isRestored(pick, source.traits) && !source.tile) {
                restoreObject(source.traits, object);
                object.visible = source.visible;
            } else {
                object.properties = propertiesOf(item);
                object.tags = source.tags;
                object.visible = !item.isPart() || pick.byRule; // It would stay behind when its creature moves.
                if (!restoreExported(item, pick, object)) {
                    setRole(object, item, pick);
                    enlist({m_scene.objects.size(), item, pick});
                }
            }
            object.imported = true;
            m_scene.objects.append(std::move(object));
        }
    }

    void enlist(const Cast& own) {
        if (own.pick.role == Role::Enemy ||
            (mayComeToLife(own.item, own.pick) && (m_picker.weighsEvidence() || m_map.hasOwnIds))) {
            m_cast.push_back(own);
        }
        if (m_hasReferences) {
            m_byId.emplace(own.item.object->id, own);
        }
    }

    void setRole(Object& object, const Pickable& item, const Pick& pick) {
        const bool isPoint = object.shape.kind == ShapeKind::Point;
        if (!collides(pick)) {
            object.marker = !isPoint;
            return;
        }
        ++m_picked;
        object.surface = surfaceFor(m_map, item, pick);
        if (isPoint) {
            object.surface.solid = false;
            m_map.notes.add(object.id, "a point is only a marker, whatever its role. Give it a size to make it count.");
        }
    }

    SourceMap& m_map;
    const Picker& m_picker;
    const Progress& m_progress;
    Scene m_scene;
    TileTypePool m_types;
    IdPool m_ids;
    std::optional<Spawn> m_player;
    std::vector<Cast> m_cast;
    bool m_hasReferences = false;
    std::map<std::string_view, Cast> m_byId;
    int m_picked = 0; ///< Objects so far.
};

} // namespace

StillScene buildScene(SourceMap& map, const Picker& picker, const Progress& progress) {
    return SceneBuilder(map, picker, progress).build();
}

} // namespace graze::core
