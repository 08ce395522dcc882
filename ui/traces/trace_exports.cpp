#include "traces/trace_exports.h"

#include "common/message.h"
#include "formats/common/files.h"
#include "formats/format_texts.h"
#include "formats/trace/snapshot.h"

#include <QFileDialog>
#include <QSaveFile>

namespace graze::ui {

QString askForTracePath(const QString& title, const QString& path, const TraceViewer& traces, QWidget* window) {
    QFileDialog dialog(window, title, path, toQt(fileFilter(Formats::trace)));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("grazetrace");
    QString chosen = dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
    if (!chosen.isEmpty() && isSameFile(toPath(chosen), toPath(traces.path()))) {
        Message(window, TraceExports::tr("That is the trace on show. Choose another name.")).exec();
        return {};
    }
    return chosen;
}

void TraceExports::saveCopy() {
    const QString target = askForTracePath(tr("Save a copy of the trace"), "game.grazetrace", m_traces, m_window);
    if (target.isEmpty() || m_traces.path().isEmpty()) {
        return;
    }
    const auto work = [from = m_traces.path(), target](const Progress& progress) {
        constexpr qint64 block = 1 << 20; // bytes
        QFile source(from);
        QSaveFile copy(target);
        bool fine = source.open(QIODevice::ReadOnly) && copy.open(QIODevice::WriteOnly);
        for (const qint64 size = source.size(); fine && source.pos() < size;) {
            const QByteArray bytes = source.read(std::min(block, size - source.pos()));
            fine = !bytes.isEmpty() && copy.write(bytes) == bytes.size() && progress.reach(shareOf(source.pos(), size));
        }
        if (fine && copy.commit()) {
            return tr("Saved the trace as %1.").arg(QDir::toNativeSeparators(target));
        }
        const QString cause = source.error() != QFile::NoError ? source.errorString() : copy.errorString();
        return tr("%1 was not written: %2")
            .arg(QDir::toNativeSeparators(target), progress.stop.stop_requested() ? tr("cancelled") : cause);
    };
    m_saving.start(
        tr("Saving the trace"), work, [this](const QString& text) { m_notices.warn(text); }, 50);
}

void TraceExports::openAsLevel() {
    if (m_debugger.frame() == nullptr) {
        return;
    }
    const Result<Snapshot> snapshot = snapshotOf(*m_debugger.frame());
    if (!snapshot) {
        Message(m_window, capitalised(toQt(snapshot.error().message()))).exec();
    } else if (m_files.start(snapshot->scene) && !snapshot->remark.empty()) {
        m_notices.warn(toQt(snapshot->remark));
    }
}

} // namespace graze::ui
