#include "sharing/share_actions.h"

#include "common/message.h"
#include "formats/common/files.h"
#include "sharing/clip_export.h"
#include "sharing/tick_range_dialog.h"
#include "traces/trace_viewer.h"
#include "workbench/notices.h"
#include "workbench/picture_export.h"

#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QFormLayout>

namespace graze::ui {

ShareActions::ShareActions(Document& document, Debugger& debugger, Explainer& explainer, AnimationMaker animations,
                           const TraceViewer& traces, SceneFiles& files, Notices& notices, QWidget* window)
    : copyReport({tr("Copy as a bug re&port"),
                  {QKeySequence("Ctrl+Shift+C")},
                  nullptr,
                  tr("This tick as Markdown, with the command that replays it.")},
                 [this] { putReportOnClipboard(); }),
      exportAnimation({tr("Export an ani&mation…"), {}, nullptr, tr("Some ticks as a GIF, with the overlays.")},
                      [this] { writeAnimation(); }),
      saveClip({tr("Save a c&lip…"), {}, nullptr, tr("Some ticks as a trace that stands alone.")},
               [this] {
                   m_debugger.pause();
                   ui::saveClip(m_debugger, m_traces, m_files, m_notices, m_window);
               }),
      m_document(document),
      m_debugger(debugger),
      m_explainer(explainer),
      m_animations(animations),
      m_traces(traces),
      m_files(files),
      m_notices(notices),
      m_window(window) {
    copyReport.setIconText(tr("Report"));
    const auto follow = [this] {
        enableIf({&copyReport, &exportAnimation, &saveClip}, m_debugger.frame() != nullptr,
                 tr("There is no run to share yet. Play (F5) first, or open a trace."));
    };
    QObject::connect(&debugger, &Debugger::modeChanged, &copyReport, follow);
    follow();
}

ReportedFile ShareActions::reportedFile() const {
    if (m_document.isTrace()) {
        const QString name = QFileInfo(m_traces.path()).fileName();
        const bool isFile = name == m_traces.name(); // And not the spool of a pipe.
        return {isFile ? name : "game.grazetrace", isFile, m_traces.runCount() > 1 ? m_traces.shownRun() + 1 : 0};
    }
    const bool isSaved = !m_files.path().isEmpty() && m_document.history().isClean() && m_debugger.startsAsDrawn();
    return {isSaved ? QFileInfo(m_files.path()).fileName() : "report.graze", isSaved};
}

void ShareActions::putReportOnClipboard() {
    m_debugger.pause();
    if (m_debugger.isSeeking()) {
        m_notices.warn(tr("Tick %1 is still being worked out. Try again when it is on show.").arg(m_debugger.tick()));
        return;
    }
    QGuiApplication::clipboard()->setText(bugReport(m_debugger, m_explainer, reportedFile()));
    m_notices.report(tr("Copied tick %1 as a bug report. Paste it into an issue.").arg(m_debugger.tick()));
}

std::optional<AnimationOptions> ShareActions::askForAnimation() const {
    TickRangeDialog dialog(
        tr("Export an animation"),
        tr("A GIF of the canvas with its overlays, under 10 MB. It lingers on tick %1, which is on show.")
            .arg(m_debugger.tick()),
        m_debugger, m_window);
    auto* speed = new QComboBox;
    speed->setObjectName("animationSpeed");
    speed->addItems({tr("Real time"), tr("Half speed"), tr("Quarter speed")});
    dialog.form().addRow(tr("&Speed"), speed);
    const auto ticks = dialog.ask(tr("Export…"));
    return ticks ? std::optional(AnimationOptions{ticks->first, ticks->second, std::ldexp(1, -speed->currentIndex())})
                 : std::nullopt;
}

void ShareActions::writeAnimation() {
    m_debugger.pause();
    m_explainer.stepOut();
    const std::optional<AnimationOptions> options = askForAnimation();
    if (!options) {
        return;
    }
    const QString path =
        askForPicturePath(tr("Export an animation"), m_document.isTrace() ? m_traces.name() : m_files.displayName(),
                          QString("-ticks-%1-%2.gif").arg(options->from).arg(options->to), m_files, m_window);
    const auto made = !path.isEmpty() && m_debugger.frame() != nullptr ? m_animations.make(*options) : std::nullopt;
    if (!made) {
        return;
    }
    const Result<void> written =
        made->and_then([&](const Animation& own) { return writeFileAtomically(toPath(path), own.gif); });
    if (written) {
        const Animation& own = **made;
        m_notices.report(tr("Exported %1: %2 × %3 px, %4.")
                             .arg(QFileInfo(path).fileName(), QString::number(own.size.width()),
                                  QString::number(own.size.height()),
                                  QLocale::c().formattedDataSize(std::ssize(own.gif), 1, QLocale::DataSizeSIFormat)));
    } else {
        const QString cause = toQt(written.error().message(QDir::toNativeSeparators(path).toStdString()));
        Message(m_window, tr("The animation was not saved.\n\n%1").arg(cause)).exec();
    }
}

} // namespace graze::ui
