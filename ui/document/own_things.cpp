#include "document/own_things.h"

#include "common/text.h"
#include "document/clipping.h"
#include "document/object_edits.h"
#include "formats/graze/scene_file.h"

#include <QSettings>

namespace graze::ui {
namespace {

constexpr const char* setting = "palette";
constexpr std::size_t largestThing = 200'000; // bytes; the settings are read and written whole

QVariantMap storedThings() {
    return QSettings().value(setting).toMap();
}

/// Its cells go on the first layer that can be painted on, and its objects keep their places among them.
void addRegion(Draft& draft, const Clipping& clipping, Vec2 centre) {
    const Stamp stamp = pasteCells(draft.scene, clipping);
    std::vector<Layer>& layers = draft.scene.layers;
    const auto own = std::ranges::find_if(layers, [](const Layer& layer) { return !layer.imported && !layer.locked; });
    const int index =
        own != layers.end() ? static_cast<int>(own - layers.begin()) : layerToPaintOn(draft, layers.empty() ? -1 : 0);
    const Cell middle = layers[index].cellAt(centre);
    const Cell first{middle.column - stamp.size.column / 2, middle.row - stamp.size.row / 2};
    stamp.printOn(layers[index].cells, first);
    const Layer& taken = clipping.scene.layers.front();
    std::vector<Object> objects;
    objects.reserve(clipping.objects);
    for (int object = 0; object < clipping.objects; ++object) {
        objects.push_back(clipping.scene.objects[object]);
    }
    addCopies(draft, std::move(objects), layers[index].placeOf(first) - taken.placeOf(taken.cells.extent().first));
}

Result<std::string> textOf(const Draft& draft) {
    const Selection& selection = draft.selection;
    if (!selection.hasCells()) {
        return clippingOf(draft, {});
    }
    const Layer& layer = draft.scene.layers[selection.layer];
    const auto clip = [](const Draft& part) {
        return clippingOf(part, {}).and_then([](const std::string& text) { return readClipping(text, {}); });
    };
    const Result<Clipping> cells = clip(draft);
    Result<Clipping> both = clip({draft.scene, {objectsWithin(draft.scene, layer.boxOf(selection.cells))}});
    if (!cells || !both) {
        return tl::unexpected(cells ? both.error() : cells.error());
    }
    both->scene.tileTypes = cells->scene.tileTypes;
    both->scene.layers = cells->scene.layers;
    both->scene.layers.front().offset = layer.placeOf(selection.cells.first);
    return writeScene(both->scene);
}

} // namespace

std::vector<ReadyMade> ownThings() {
    std::vector<ReadyMade> things;
    const QVariantMap stored = storedThings();
    for (const auto& [name, text] : stored.asKeyValueRange()) {
        const Result<Clipping> clipping = readClipping(text.toString().toStdString(), {});
        if (clipping && (clipping->hasCells() || clipping->objects > 0)) {
            const auto add = [own = *clipping](Draft& draft, Vec2 centre, Vec2 cell) {
                own.hasCells() ? addRegion(draft, own, centre) : pasteObjects(draft, own, centre, cell);
            };
            things.push_back({name, Text::tr("Your own. Right-click to remove it"), add, Placing::Itself});
        }
    }
    return things;
}

Result<QString> addOwnThing(const Draft& draft) {
    const Selection& selection = draft.selection;
    const auto refusal = [](const QString& cause) { return failure({}, cause.toStdString()); };
    if (selection.objects.empty() && !selection.hasCells()) {
        return refusal(Text::tr("Select some objects, or mark some cells (M), to add to the palette."));
    }
    const Result<std::string> text = textOf(draft);
    const Result<Clipping> clipping = text.and_then([](const std::string& own) { return readClipping(own, {}); });
    if (!clipping || text->size() > largestThing) {
        return clipping ? refusal(Text::tr("That is too much for the palette. Copy and paste it instead."))
                        : tl::unexpected(clipping.error());
    }
    if (!clipping->hasCells() && clipping->objects == 0) {
        return refusal(Text::tr("The marked cells are empty, so there is nothing to add."));
    }
    const QString stem =
        selection.hasCells() ? Text::tr("region") : toQt(draft.scene.objects[selection.objects.front()].id);
    QVariantMap stored = storedThings();
    QString name = Text::tr("my %1").arg(stem);
    for (int number = 2; stored.contains(name); ++number) {
        name = Text::tr("my %1 %2").arg(stem, QString::number(number));
    }
    stored[name] = toQt(*text);
    QSettings().setValue(setting, stored);
    return name;
}

void removeOwnThing(const QString& name) {
    QVariantMap stored = storedThings();
    stored.remove(name);
    QSettings().setValue(setting, stored);
}

} // namespace graze::ui
