#include "importing/imported.h"

#include "common/job.h"
#include "common/widgets.h"

#include <QCoreApplication>
#include <QProgressDialog>
#include <QTimer>

namespace graze::ui {

Imported withArt(LoadedScene loaded) {
    Imported imported{std::move(loaded)};
    if (const auto& report = imported.loaded.report) {
        imported.art = std::make_shared<Art>(std::shared_ptr<const SourceMap>(report, &report->map));
    }
    return imported;
}

std::optional<Result<Imported>> waitForLevel(QWidget* window, const QString& title,
                                             const std::function<Result<Imported>(const Progress&)>& work) {
    constexpr int patience = 1000; // ms
    std::optional<Result<Imported>> result;
    Jobs jobs;
    QObject::connect(&jobs, &Jobs::failed, [&](const QString& text) { result = failure({}, text.toStdString()); });
    Job job(jobs);
    job.start(
        title, work, [&](Result<Imported> done) { result = std::move(done); }, patience);
    if (job.isRunning()) {
        QProgressDialog dialog({}, QCoreApplication::translate("Import", "Cancel"), 0, 100, window);
        dialog.setLabel(plainLabel(title));
        QTimer look;
        QObject::connect(&look, &QTimer::timeout, &dialog,
                         [&] { result ? dialog.accept() : dialog.setValue(static_cast<int>(job.share() * 99)); });
        look.start(30);
        dialog.exec();
    }
    return result;
}

} // namespace graze::ui
