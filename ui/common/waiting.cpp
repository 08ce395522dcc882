#include "common/waiting.h"

#include "common/job.h"
#include "common/message.h"
#include "common/widgets.h"

#include <QApplication>
#include <QPointer>
#include <QProgressDialog>
#include <QTimer>

namespace graze::ui {
namespace {

/// They belong to the application, because work that was abandoned outlives the wait.
Jobs& waitedJobs() {
    static QPointer<Jobs> jobs;
    if (jobs.isNull()) {
        jobs = new Jobs;
        jobs->setParent(qApp);
    }
    return *jobs;
}

void showProgressOf(const Job& job) {
    constexpr int full = 100;
    QProgressDialog dialog({}, QCoreApplication::translate("Waiting", "Cancel"), 0, 0, QApplication::activeWindow());
    dialog.setLabel(plainLabel(job.title()));
    dialog.setMinimumWidth(340);
    QTimer look;
    QObject::connect(&look, &QTimer::timeout, &dialog, [&] {
        if (!job.isRunning()) {
            dialog.accept();
        } else if (job.share() > 0) { // Until then the bar only shows that something goes on.
            dialog.setMaximum(full);
            dialog.setValue(static_cast<int>(job.share() * (full - 1)));
        }
    });
    look.start(30);
    dialog.exec();
}

} // namespace

bool waitForWork(const QString& title, std::function<void(const Progress&)> work, OnCancel onCancel) {
    bool returned = false;
    QString failure;
    Job job(waitedJobs());
    QObject::connect(&waitedJobs(), &Jobs::failed, &job, [&](const QString& text) { failure = text; });
    job.start(
        title,
        [work = std::move(work)](const Progress& progress) {
            work(progress);
            return true;
        },
        [&](bool) { returned = true; }, waitingPatience);
    if (job.isRunning()) {
        showProgressOf(job);
    }
    if (onCancel == OnCancel::Await) {
        job.stop();
        job.wait();
    }
    if (!failure.isEmpty()) {
        Message(QApplication::activeWindow(), failure).exec();
    }
    return returned;
}

} // namespace graze::ui
