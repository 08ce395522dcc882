#include "sharing/clip_export.h"

#include "common/message.h"
#include "common/text.h"
#include "common/waiting.h"
#include "formats/formats.h"
#include "formats/trace/clip.h"
#include "formats/trace/run_clip.h"
#include "sharing/tick_range_dialog.h"
#include "traces/trace_exports.h"

#include <QDir>

#include <fstream>

namespace graze::ui {
namespace {

/// It owns all that it uses.
using ClipMaker = std::function<Result<std::string>(const Progress&)>;

ClipMaker clipMakerOf(const Run& run, const TickRange& range) {
    return [own = std::make_shared<Run>(run), range](const Progress& progress) -> Result<std::string> {
        own->prepare(range.from, progress.stage(0, 0.3));
        return progress.stop.stop_requested()
                   ? std::string()
                   : clipOfRun(*own, own->level()->scene(), range.from, range.to, progress.stage(0.3, 1));
    };
}

ClipMaker clipMakerOf(const TraceViewer& traces, const TickRange& range, const QString& target) {
    return [from = toPath(traces.path()), folder = traces.levelFolder(), range,
            to = toPath(target)](const Progress& progress) {
        std::ifstream file(from, std::ios::binary);
        TraceStream stream(file, 0, {folder, {}});
        return clipOf(stream, range, to, progress).map([](Clip clip) { return std::move(clip.text); });
    };
}

} // namespace

void saveClip(const Debugger& debugger, const TraceViewer& traces, const SceneFiles& files, Notices& notices,
              QWidget* window) {
    const QString title = Text::tr("Save a clip");
    const auto ticks =
        TickRangeDialog(title, Text::tr("A clip is a trace with its level inside, so it opens anywhere."), debugger,
                        window)
            .ask(Text::tr("Save…"));
    if (!ticks) {
        return;
    }
    const TickRange range{std::max(traces.shownRun(), 0) + 1, ticks->first, ticks->second};
    const QString name = QString("ticks-%1-%2.grazetrace").arg(range.from).arg(range.to);
    const QString target = askForTracePath(title, QDir(files.folder()).filePath(name), traces, window);
    if (target.isEmpty() || debugger.frame() == nullptr) {
        return;
    }
    const ClipMaker make =
        debugger.run() != nullptr ? clipMakerOf(*debugger.run(), range) : clipMakerOf(traces, range, target);
    const auto saved =
        waitForWriting(Text::tr("Saving the clip"), [make, path = toPath(target)](const Progress& progress) {
            return writeUnlessStopped(path, make(progress), progress);
        });
    const QString shownPath = QDir::toNativeSeparators(target);
    if (saved && *saved) {
        notices.report(Text::tr("Saved the clip as %1.").arg(shownPath));
    } else if (saved) {
        Message(window,
                Text::tr("The clip was not saved.\n\n%1").arg(toQt(saved->error().message(shownPath.toStdString()))))
            .exec();
    }
}

} // namespace graze::ui
