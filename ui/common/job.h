#pragma once

#include "model/progress.h"

#include <QElapsedTimer>
#include <QObject>

#include <atomic>
#include <future>
#include <memory>
#include <optional>
#include <vector>

namespace graze::ui {

class Job;

/// The jobs of one window that are running, for the status bar to show.
class Jobs : public QObject {
    Q_OBJECT

public:
    /// The oldest first.
    [[nodiscard]] const QList<Job*>& running() const { return m_running; }

signals:
    void changed();
    void failed(const QString& text);

private:
    friend class Job;

    void leaveToEnd(std::future<void> work);
    void forgetEnded();

    QList<Job*> m_running;
    std::vector<std::future<void>> m_dropped; ///< Asked to stop. Destroying one blocks until it has.
};

/// One piece of work at a time, on another thread. Starting another drops the one before, so no result is ever stale.
class Job : public QObject {
    Q_OBJECT

public:
    explicit Job(Jobs& jobs) : m_jobs(jobs) {}
    ~Job() override;

    /// Calls `work(progress)` on another thread, then `done(result)` on this one. `work` must own all that it uses.
    /// Blocks for up to `patience` ms, so that quick work is done on return and nothing flickers.
    template <class Work, class Done>
    void start(const QString& title, Work work, Done done, int patience = 0) {
        using Value = std::invoke_result_t<Work&, const core::Progress&>;
        const auto result = std::make_shared<std::optional<Value>>();
        const auto shared = std::make_shared<Work>(std::move(work));
        launch(
            title, [result, shared](const core::Progress& progress) { result->emplace((*shared)(progress)); },
            [result, done] { done(std::move(**result)); }, patience);
    }

    /// Asks the work to end early, as the user's Cancel does. `done` still gets what it returns.
    void stop() { m_stop.request_stop(); }
    [[nodiscard]] bool wasStopped() const { return m_stop.stop_requested(); }

    /// Asks the work to end, without waiting for that, and throws its result away.
    void drop();

    /// Blocks until the work has ended and `done` has been called.
    void wait();

    [[nodiscard]] bool isRunning() const { return m_future.valid(); }
    [[nodiscard]] const QString& title() const { return m_title; }
    [[nodiscard]] double share() const { return *m_share; }

    /// ms since it began, or since the first of those that followed each other without a pause.
    [[nodiscard]] qint64 age() const { return m_clock.elapsed(); }

private:
    void launch(const QString& title, std::function<void(const core::Progress&)> work, std::function<void()> done,
                int patience);
    void finish();

    Jobs& m_jobs;
    QString m_title;
    std::stop_source m_stop;
    std::future<void> m_future;
    std::function<void()> m_done;
    std::shared_ptr<std::atomic<double>> m_share = std::make_shared<std::atomic<double>>(0.0);
    int m_revision = 0;
    bool m_finishing = false;
    QElapsedTimer m_clock;
};

} // namespace graze::ui
