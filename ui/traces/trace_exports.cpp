#include "traces/trace_exports.h"

#include "common/message.h"
#include "common/widgets.h"
#include "formats/common/files.h"
#include "formats/format_texts.h"
#include "formats/trace/clip.h"
#include "formats/trace/snapshot.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QSaveFile>

#include <fstream>

namespace graze::ui {

QString TraceExports::askForPath(const QString& title, const QString& name) const {
    QString path = QFileDialog::getSaveFileName(m_window, title, name, toQt(fileFilter(Formats::trace)));
    if (!path.isEmpty() && isSameFile(toPath(path), toPath(m_traces.path()))) {
        Message(m_window, tr("That is the trace on show. Choose another name.")).exec();
        return {};
    }
    return m_traces.path().isEmpty() ? QString() : path;
}

void TraceExports::saveCopy() {
    const QString target = askForPath(tr("Save a copy of the trace"), "game.grazetrace");
    if (target.isEmpty()) {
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

std::optional<TickRange> TraceExports::askForTicks() const {
    constexpr Tick margin = 60; // ticks on each side of the one on show
    QDialog dialog(m_window);
    dialog.setWindowTitle(tr("Save a clip"));
    auto* form = new QFormLayout(&dialog);
    form->addRow(plainLabel(tr("A clip holds its level, and so opens anywhere."), "muted"));
    const auto addTick = [&](const char* name, const QString& label, Tick tick) {
        auto* box = new QDoubleSpinBox; // A tick may be too large for an int.
        box->setObjectName(name);
        box->setDecimals(0);
        box->setRange(static_cast<double>(m_debugger.firstTick()), static_cast<double>(m_debugger.lastTick()));
        box->setValue(static_cast<double>(tick));
        form->addRow(label, box);
        return box;
    };
    const QDoubleSpinBox* from = addTick("clipFrom", tr("From tick"), m_debugger.tick() - margin);
    const QDoubleSpinBox* to = addTick("clipTo", tr("To tick"), m_debugger.tick() + margin);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    form->addRow(buttons);
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    const auto [first, last] = std::minmax({static_cast<Tick>(from->value()), static_cast<Tick>(to->value())});
    return TickRange{m_traces.shownRun() + 1, first, last};
}

void TraceExports::saveClip() {
    const std::optional<TickRange> range = m_debugger.frame() != nullptr ? askForTicks() : std::nullopt;
    const QString target =
        range ? askForPath(tr("Save a clip"), QString("ticks-%1-%2.grazetrace").arg(range->from).arg(range->to))
              : QString();
    if (target.isEmpty()) {
        return;
    }
    const auto work = [from = toPath(m_traces.path()), folder = m_traces.levelFolder(), range = *range,
                       to = toPath(target)](const Progress& progress) {
        std::ifstream file(from, std::ios::binary);
        TraceStream stream(file, 0, {folder, {}});
        return clipOf(stream, range, to, progress).and_then([&](const Clip& clip) {
            return writeFileAtomically(to, clip.text);
        });
    };
    const auto done = [this, name = QDir::toNativeSeparators(target)](const Result<void>& saved) {
        saved ? m_notices.report(tr("Saved the clip as %1.").arg(name))
              : m_notices.warn(tr("%1 was not written: %2").arg(name, toQt(saved.error().message())));
    };
    m_saving.start(tr("Saving the clip"), work, done, 50);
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
