#include "common/job.h"

#include <QScopeGuard>
#include <QScopedValueRollback>

namespace graze::ui {

Job::~Job() {
    drop();
}

void Job::drop() {
    ++m_revision;
    if (isRunning()) {
        stop();
        std::exchange(m_future, {}).wait();
        m_stop = {};
        m_done = {};
        m_jobs.m_running.removeOne(this);
        emit m_jobs.changed();
    }
}

void Job::launch(const QString& title, std::function<void(const core::Progress&)> work, std::function<void()> done,
                 int patience) {
    drop();
    m_title = title;
    m_stop = {};
    m_done = std::move(done);
    if (!m_finishing) {
        m_share = 0;
        m_clock.start();
    }
    const core::Progress progress{m_stop.get_token(), [this](double share) { m_share = share; }};
    m_future = std::async(std::launch::async, [this, progress, work = std::move(work), revision = m_revision] {
        const auto tell = qScopeGuard([&] {
            QMetaObject::invokeMethod(
                this, [this, revision] { revision == m_revision ? finish() : void(); }, Qt::QueuedConnection);
        });
        work(progress);
    });
    m_jobs.m_running << this;
    if (patience > 0 && m_future.wait_for(std::chrono::milliseconds(patience)) == std::future_status::ready) {
        finish();
    } else {
        emit m_jobs.changed();
    }
}

void Job::finish() {
    ++m_revision;
    m_jobs.m_running.removeOne(this);
    const std::function<void()> done = std::exchange(m_done, {});
    try {
        std::exchange(m_future, {}).get();
        const QScopedValueRollback finishing(m_finishing, true);
        done();
    } catch (const std::bad_alloc&) {
        emit m_jobs.failed(tr("%1: there is not enough memory.").arg(m_title));
    }
    emit m_jobs.changed();
}

} // namespace graze::ui
