#include "common/job.h"

#include <QPointer>
#include <QScopeGuard>
#include <QScopedValueRollback>

namespace graze::ui {

void Jobs::leaveToEnd(std::future<void> work) {
    constexpr std::size_t most = 4; // A drag drops work many times a second, and must not pile up threads.
    m_dropped.push_back(std::move(work));
    if (m_dropped.size() > most) {
        m_dropped.erase(m_dropped.begin());
    }
    forgetEnded();
}

void Jobs::forgetEnded() {
    std::erase_if(m_dropped, [](const std::future<void>& work) {
        return work.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
}

Job::~Job() {
    drop();
}

void Job::drop() {
    ++m_revision;
    if (isRunning()) {
        stop();
        m_jobs.leaveToEnd(std::exchange(m_future, {}));
        m_stop = {};
        m_done = {};
        m_jobs.m_running.removeOne(this);
        emit m_jobs.changed();
    }
}

void Job::wait() {
    if (isRunning()) {
        finish();
    }
}

void Job::launch(const QString& title, std::function<void(const core::Progress&)> work, std::function<void()> done,
                 int patience) {
    drop();
    m_title = title;
    m_stop = {};
    m_done = std::move(done);
    if (!m_finishing) {
        m_clock.start();
    }
    m_share = std::make_shared<std::atomic<double>>(m_finishing ? share() : 0.0);
    const core::Progress progress{m_stop.get_token(), [own = m_share](double share) { *own = share; }};
    const auto ended = [jobs = &m_jobs, self = QPointer(this), revision = m_revision] {
        jobs->forgetEnded();
        if (self && self->m_revision == revision) {
            self->finish();
        }
    };
    m_future = std::async(std::launch::async, [jobs = &m_jobs, ended, progress, work = std::move(work)] {
        const auto tell = qScopeGuard([&] { QMetaObject::invokeMethod(jobs, ended, Qt::QueuedConnection); });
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
