#include "formats/import/evidence.h"

#include "formats/import/roles.h"
#include "formats/import/words.h"
#include "model/progress.h"

namespace graze::core {
namespace {

/// A tile layer, and what words and rules have made of its cells.
struct Stratum {
    const SourceLayer* layer = nullptr;
    Layer grid; ///< With the cells of its first sheet.
    std::size_t open = 0;
    std::size_t solid = 0;
    std::size_t oneWay = 0; ///< By the word "platform" in the layer's name alone.
    bool isSolidByRule = false;
    bool hasShapes = false; ///< Then those say which of its tiles count.

    [[nodiscard]] bool has(Vec2 point) const { return grid.cells.at(grid.cellAt(point)) != emptyGlyph; }
    [[nodiscard]] Vec2 middleOf(Cell cell) const { return grid.placeOf(cell) + grid.cellSize / 2; }
    [[nodiscard]] bool isNamed(std::initializer_list<std::string_view> words) const {
        return hasWord(layer->name(), words);
    }
    [[nodiscard]] double area() const {
        return static_cast<double>(grid.cells.filled()) * grid.cellSize.x * grid.cellSize.y;
    }

    /// Whether the point has cells round it and over it, as on a floor that is seen from above.
    [[nodiscard]] bool buries(Vec2 point) const { return has(point) && has(point + upward * grid.cellSize.y); }

    /// The share of its cells for whose middles `test` holds.
    template <class Test>
    [[nodiscard]] double shareWith(Test test) const {
        const std::vector<Cell> cells = sampleOf(grid.cells);
        return shareOf(std::ranges::count_if(cells, [&](Cell cell) { return test(middleOf(cell)); }),
                       std::ssize(cells));
    }
};

/// One level's layers and objects.
struct Site {
    Box box;
    std::vector<Stratum> strata;
    std::optional<Vec2> spawn;
    std::vector<Vec2> things; ///< The middles of the objects that are not solid.
    std::vector<Box> solids;  ///< Of objects.
};

constexpr std::size_t mostWeighedObjects = 4000; // In a level; each is held against thousands of cells.
constexpr std::size_t mostWeighedLayers = 64;    // Likewise; each is held against all others.

void addObjectTo(Site& site, const Pickable& item, Role role) {
    const Box box = boxOf(*item.object);
    if (role == Role::Player && !site.spawn) {
        site.spawn = box.centre();
    } else if (isFooting(role) && !item.isPoint() && site.solids.size() < mostWeighedObjects) {
        site.solids.push_back(box.grown(1));
    } else if (!isFooting(role) && site.things.size() < mostWeighedObjects) {
        site.things.push_back(box.centre());
    }
}

void addCellsTo(Stratum& stratum, const Pickable& item, const Pick& pick, std::size_t count) {
    const bool isSolid = pick.role == Role::Solid || pick.role == Role::Ice;
    const bool isPlatform = pick.role == Role::OneWay && !pick.byRule && item.nature() == Nature::Unstated &&
                            stratum.isNamed({"platform"}) && !stratum.isNamed({"oneway"}) &&
                            !item.isCalled({"oneway", "platform"});
    stratum.open += pick.isOpen && pick.role == Role::None ? count : 0;
    stratum.solid += isSolid && !pick.byRule ? count : 0;
    stratum.hasShapes = stratum.hasShapes || !item.tile->shapes.empty();
    stratum.oneWay += isPlatform ? count : 0;
    stratum.isSolidByRule = stratum.isSolidByRule || (isSolid && pick.byRule);
}

std::map<std::string, Site> sitesOf(const SourceMap& map, const Picker& picker) {
    std::map<std::string, Site> sites;
    for (const SourceLayer& layer : map.layers) {
        Site& site = sites[layer.level];
        Stratum stratum{&layer, {.cellSize = layer.cellSize, .offset = layer.offset}};
        forPickables(map, {&layer, 1}, [&](const Pickable& item, std::size_t count) {
            const Pick pick = picker.pick(item);
            item.object != nullptr ? addObjectTo(site, item, pick.role) : addCellsTo(stratum, item, pick, count);
        });
        if (!layer.census.empty()) {
            stratum.grid.cells = layer.sheets.front().cells;
            site.box = site.box.joined(stratum.grid.boxOf(stratum.grid.cells.extent()));
            site.strata.push_back(std::move(stratum));
        }
    }
    for (const Room& room : map.rooms) {
        sites[map.level == "*" ? room.name : ""].box = room.area.box();
    }
    if (map.rooms.empty() && map.bounds) {
        sites[""].box = map.bounds->box();
    }
    return sites;
}

/// Whether things stand in it and not on it.
bool isWalkedOver(const Stratum& stratum, const Site& site) {
    const double cover = stratum.area() / (site.box.size().x * site.box.size().y);
    if (cover >= 0.9 || site.spawn) {
        return cover >= 0.9 || stratum.buries(*site.spawn);
    }
    if (site.things.size() >= 3) {
        return 3 * std::ranges::count_if(site.things, [&](Vec2 thing) { return stratum.buries(thing); }) >
               2 * std::ssize(site.things);
    }
    const std::span others = std::span(site.strata).first(std::min(site.strata.size(), mostWeighedLayers));
    return cover >= 0.5 && std::ranges::any_of(others, [&](const Stratum& other) {
               return &other > &stratum && other.shareWith([&](Vec2 middle) { return stratum.buries(middle); }) > 0.8;
           });
}

/// Whether it is only the art of what is solid already.
bool isAccountedFor(const Stratum& stratum, const Site& site) {
    const Vec2 half = stratum.grid.cellSize / 2;
    std::int64_t tops = 0;
    std::int64_t met = 0;
    const std::span others = std::span(site.strata).first(std::min(site.strata.size(), mostWeighedLayers));
    for (const Cell cell : sampleOf(stratum.grid.cells)) {
        const Vec2 middle = stratum.middleOf(cell);
        if (!stratum.buries(middle)) {
            const Box box{middle - half * 0.8, middle + half * 0.8};
            const auto isSolidThere = [&](const Stratum& other) {
                return (other.solid > 0 || other.isSolidByRule) && other.has(middle);
            };
            ++tops;
            met += std::ranges::any_of(site.solids,
                                       [&](const Box& solid) { return solid.meets(box.swept(upward * half.y)); }) ||
                           std::ranges::any_of(others, isSolidThere)
                       ? 1
                       : 0;
        }
    }
    return 3 * met >= tops;
}

bool looksLikeArt(const Stratum& stratum) {
    return stratum.isNamed({"bg",      "bgd",   "back",       "backdrop", "sky",     "cloud", "parallax", "scenery",
                            "detail",  "decal", "decorative", "prop",     "foliage", "plant", "flower",   "light",
                            "overlay", "above", "roof",       "fringe",   "ui",      "hud"}) ||
           stratum.layer->hasParallax;
}

bool looksLikeTheLevel(const Stratum& stratum) {
    return stratum.isNamed({"floor", "land", "brick", "rock", "world", "level", "main", "map"});
}

class Scales {
public:
    explicit Scales(std::map<std::string, Site> sites) : m_sites(std::move(sites)) {
        for (const auto& [name, site] : m_sites) {
            for (const Stratum& stratum : site.strata) {
                m_wordsMadeSolid = m_wordsMadeSolid || stratum.solid > 0;
                m_rulesMadeSolid = m_rulesMadeSolid || stratum.isSolidByRule;
            }
        }
    }

    LayerEvidence weigh() {
        for (const auto& [name, site] : m_sites) {
            weighSite(site);
        }
        return std::move(m_evidence);
    }

private:
    void weighSite(const Site& site) {
        std::vector<const Stratum*> grounds;
        std::vector<const Stratum*> others;
        for (const Stratum& stratum : std::span(site.strata).first(std::min(site.strata.size(), mostWeighedLayers))) {
            if (2 * stratum.open < stratum.grid.cells.filled() || stratum.hasShapes || looksLikeArt(stratum)) {
                continue;
            }
            if (isWalkedOver(stratum, site)) {
                m_evidence.hasFloorToWalkOver =
                    m_evidence.hasFloorToWalkOver ||
                    stratum.isNamed({"ground", "terrain", "floor", "grass", "dirt", "sand"});
            } else if (!isAccountedFor(stratum, site)) {
                (stratum.isNamed({"ground", "terrain"}) ? grounds : others).push_back(&stratum);
            }
        }
        if (m_wordsMadeSolid || m_evidence.hasFloorToWalkOver) {
            addTo(m_evidence.likely, grounds);
        }
        if (m_wordsMadeSolid) {
            return;
        }
        if (!grounds.empty() && !m_evidence.hasFloorToWalkOver) {
            m_evidence.hasGroundToStandOn = true;
            std::ranges::for_each(grounds, [&](const Stratum* own) { m_evidence.ground.insert(own->layer); });
        } else if (!m_rulesMadeSolid && !takeThickPlatforms(site)) {
            const bool hasCollisionOfObjects = site.solids.size() >= 4;
            if (!hasCollisionOfObjects) {
                takeTheOnly(std::move(others));
            } else if (others.size() == 1) {
                addTo(m_evidence.likely, others);
            }
        }
    }

    bool takeThickPlatforms(const Site& site) {
        bool found = false;
        for (const Stratum& stratum : site.strata) {
            if (stratum.oneWay > 0 && stratum.shareWith([&](Vec2 middle) { return stratum.buries(middle); }) > 0.25) {
                m_evidence.thickPlatforms.insert(stratum.layer);
                found = true;
            }
        }
        return found;
    }

    void takeTheOnly(std::vector<const Stratum*> strata) {
        std::ranges::stable_sort(strata, std::greater(),
                                 [](const Stratum* own) { return std::pair(looksLikeTheLevel(*own), own->area()); });
        if (strata.size() == 1 ||
            (strata.size() > 1 && looksLikeTheLevel(*strata[0]) && !looksLikeTheLevel(*strata[1]))) {
            m_evidence.ground.insert(strata.front()->layer);
            m_evidence.unsure.push_back(strata.front()->layer);
            strata.erase(strata.begin());
        }
        addTo(m_evidence.likely, strata);
    }

    static void addTo(std::vector<const SourceLayer*>& layers, std::span<const Stratum* const> strata) {
        std::ranges::transform(strata, std::back_inserter(layers), &Stratum::layer);
    }

    std::map<std::string, Site> m_sites;
    bool m_wordsMadeSolid = false;
    bool m_rulesMadeSolid = false;
    LayerEvidence m_evidence;
};

} // namespace

LayerEvidence weighEvidence(const SourceMap& map, const Picker& picker) {
    return Scales(sitesOf(map, picker)).weigh();
}

std::vector<Cell> sampleOf(const TileGrid& cells) {
    constexpr std::size_t most = 4000;
    const std::size_t stride = (cells.filled() / most + 1) | 1U; // An even one would keep to a few columns.
    std::vector<Cell> sample;
    std::size_t wait = 0;
    cells.forCells(CellRange::all(), [&](Cell cell, Glyph) {
        if (wait-- == 0) {
            sample.push_back(cell);
            wait = stride - 1;
        }
    });
    return sample;
}

} // namespace graze::core
