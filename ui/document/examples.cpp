#include "document/examples.h"

#include "common/resource.h"
#include "formats/graze/scene_file.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>

namespace graze::ui {

namespace {

std::vector<Example> readExamples() {
    const std::initializer_list<std::pair<const char*, const char*>> builtIn{
        {"platformer", QT_TRANSLATE_NOOP("Examples", "Run to the far end. Click the hero first to see its jumps.")},
        {"precision", QT_TRANSLATE_NOOP("Examples", "Get three coins. X dashes, and walls can be jumped off.")},
        {"snag", QT_TRANSLATE_NOOP("Examples", "Hold Left until the hero sticks, pause, and press F11.")},
        {"gym", QT_TRANSLATE_NOOP("Examples", "Visit each station, then change the hero's method and go again.")},
        {"bouncing", QT_TRANSLATE_NOOP("Examples", "Turn on Break on contact, then play, to stop at every hit.")},
        {"pointer", QT_TRANSLATE_NOOP("Examples", "Play, and push the box into the block with the mouse.")},
        {"dungeon", QT_TRANSLATE_NOOP("Examples", "Walk with the arrows. A lever past the ice opens the door.")},
        {"dungeon-grid", QT_TRANSLATE_NOOP("Examples", "Each arrow key press is one cell. Step into a wall.")},
        {"runner", QT_TRANSLATE_NOOP("Examples", "Space or a click jumps, twice. Watch the spikes turn red.")},
    };
    std::vector<Example> result;
    for (const auto& [name, hint] : builtIn) {
        const QByteArray bytes = resource(QString(":/examples/%1.graze").arg(name));
        result.push_back({readScene(bytes.toStdString()).value().scene, QCoreApplication::translate("Examples", hint)});
    }
    return result;
}

} // namespace

const std::vector<Example>& examples() {
    static const std::vector<Example> all = readExamples();
    return all;
}

Example traceExample() {
    const QByteArray trace = resource(exampleTrace);
    const QJsonDocument header = QJsonDocument::fromJson(trace.left(trace.indexOf('\n')));
    return {readScene(QJsonDocument(header["scene"].toObject()).toJson().toStdString()).value().scene,
            QCoreApplication::translate("Examples", "Another game's trace. The Problems tab lists its bugs.")};
}

} // namespace graze::ui
