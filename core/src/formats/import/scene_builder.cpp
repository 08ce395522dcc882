#include "formats/import/scene_builder.h"

#include "formats/import/exported.h"
#include "formats/import/import_request.h"
#include "formats/import/names.h"
#include "formats/import/placement.h"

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

class SceneBuilder {
public:
    SceneBuilder(ImportReport& report, const Picker& picker, const Progress& progress)
        : m_report(report),
          m_map(report.map),
          m_picker(picker),
          m_progress(progress),
          m_scene(m_map.isExport() ? exportedScene(m_map)
                                   : Scene{.name = m_map.name, .world = {.bounds = m_map.bounds}}),
          m_types(m_scene.tileTypes.edit()) {}

    Scene build(const PlayerWish& wish) {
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
        keepGrid();
        makePlayer(wish);
        return std::move(m_scene);
    }

private:
    struct Candidate {
        int object = 0;
        Box box;
        bool byRule = false;
    };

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

    Glyph glyphOf(const SourceTile& tile, const Pick& pick, std::vector<Polygon> polygons) {
        if (isRestored(pick, tile.traits)) {
            return m_types.glyphFor(exportedTileType(tile.traits, std::move(polygons)));
        }
        TileType type = tileTypeFor(pick.role);
        type.glyph = polygons.empty() ? type.glyph : emptyGlyph;
        type.polygons = std::move(polygons);
        return m_types.glyphFor(std::move(type));
    }

    CellKind resolve(const SourceLayer& layer, Glyph packed) {
        const TileUse use = TileUse::of(packed);
        const SourceTile& tile = m_map.tiles[use.tile];
        CellKind kind;
        for (const auto& [pick, shapes] : partsOf(tile, m_picker.pickShapes({layer, tile.traits, &tile}))) {
            kind.isPlayer = kind.isPlayer || pick.role == Role::Player;
            if (!isRestored(pick, tile.traits) && !collides(pick)) {
                continue;
            }
            const Glyph glyph = glyphOf(tile, pick, cellPolygons(tile, shapes, use.flips, layer, m_map.notes));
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
            offerAsPlayer(boundsOf(shape), true);
            m_scene.objects.append({.id = takeId(fmt::format("player#{},{}", cell.column, cell.row)),
                                    .shape = shape,
                                    .marker = true,
                                    .imported = true});
        }
        if (picked.main.filled() == 0 && (!m_map.isExport() || source.sheets.empty())) {
            return false;
        }
        const std::string name = (source.level.empty() ? "" : source.level + "/") +
                                 (source.name().empty() ? "layer" : source.name()) + (source.isSkin ? " tiles" : "");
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

    /// A scene's grid is that of its layers, so a level of objects alone needs an empty one.
    void keepGrid() {
        if (m_scene.layers.empty() && m_map.cellSize != Layer{}.cellSize) {
            m_scene.layers.push_back({.id = m_ids.take("grid"), .cellSize = m_map.cellSize, .imported = true});
        }
    }

    /// Of the object that is added next, or after `skipped` more. What a rule picks goes before what the guess does.
    void offerAsPlayer(const Box& box, bool byRule, int skipped = 0) {
        if (!m_player || (byRule && !m_player->byRule)) {
            m_player = {m_scene.objects.size() + skipped, box, byRule};
        }
    }

    std::string idOf(const SourceObject& source) {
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
            offerAsPlayer(box.empty() ? Box::at(source.shapes.front().at) : box, pick->byRule,
                          static_cast<int>(pick - picks.begin()));
        }
        for (; item.shape < source.shapes.size(); ++item.shape) {
            const Pick& pick = picks[item.shape % picks.size()];
            std::string_view flaw;
            Shape shape = mended(source.shapes[item.shape], flaw);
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
                setRole(object, collides(pick) ? pick.role : Role::None);
            }
            object.imported = true;
            m_scene.objects.append(std::move(object));
        }
    }

    void setRole(Object& object, Role role) {
        const bool isPoint = object.shape.kind == ShapeKind::Point;
        if (role == Role::None) {
            object.marker = !isPoint;
            return;
        }
        ++m_picked;
        object.surface = tileTypeFor(role).surface;
        if (isPoint) {
            object.surface.solid = false;
            m_map.notes.add(object.id, "a point is only a marker, whatever its role. Give it a size to make it count.");
        }
    }

    [[nodiscard]] MotionKind guessedMotion() const {
        const auto climbs = [&](std::span<const SourceLayer> layers) {
            return m_picker.findsAny(layers, {Role::OneWay, Role::Ladder});
        };
        return climbs(m_map.layers) || climbs(m_map.definitions) ? MotionKind::Platformer : MotionKind::Walk;
    }

    /// In an export, the one that Graze wrote.
    void offerExportedPlayer() {
        m_scene.objects.forEach([&](int index, const Object& object) {
            if (!m_player && isPlayer(kindOf(object.motion))) {
                m_player = {index, boundsOf(object.shape), false};
                m_report.motion = kindOf(object.motion);
            }
        });
    }

    void makePlayer(const PlayerWish& wish) {
        m_report.motion = guessedMotion();
        const bool isRestored = m_map.isExport() && !m_player;
        if (isRestored) {
            offerExportedPlayer();
        }
        m_report.motion = wish.motion.value_or(m_report.motion);
        m_report.playerSize = wish.size.value_or(m_report.playerSize);
        if (!m_map.isExport() && m_scene.world.bounds) {
            m_scene.world.edges = edgesFor(m_report.motion);
        }
        if (!m_player) {
            return;
        }
        const Box& box = m_player->box;
        const bool hasArea = box.size().x > 0 && box.size().y > 0;
        const Vec2 size = hasArea && !wish.size ? box.size() : m_report.playerSize;
        Object& player = m_scene.objects.edit(m_player->object);
        m_report.player = player.id;
        m_report.playerSize = size;
        if (!isRestored || wish.size) {
            const Vec2 spare = box.size() - size;
            player.shape = {.at = box.min + Vec2{spare.x / 2, spare.y} + Vec2{}, .size = size};
        }
        if (kindOf(player.motion) != m_report.motion) {
            player.motion = motionOf(m_report.motion);
        }
        if (!isRestored) {
            player.surface = {};
            player.marker = false;
        }
    }

    ImportReport& m_report;
    SourceMap& m_map;
    const Picker& m_picker;
    const Progress& m_progress;
    Scene m_scene;
    TileTypePool m_types;
    IdPool m_ids;
    std::optional<Candidate> m_player;
    int m_picked = 0; ///< Objects so far.
};

} // namespace

Scene buildScene(ImportReport& report, const Picker& picker, const PlayerWish& wish, const Progress& progress) {
    return SceneBuilder(report, picker, progress).build(wish);
}

} // namespace graze::core
