#pragma once

#include "analysis/takes.h"
#include "common/job.h"
#include "document/document.h"

#include <QTimer>

namespace graze::ui {

/// Plays the scene's takes on a worker after each edit.
class TakeChecker : public QObject {
    Q_OBJECT

public:
    struct Checked {
        Take take;
        TakeResult result;
        std::shared_ptr<const Level>
            lastPassed;              ///< The level when it last passed, if it has since the scene was opened.
        std::optional<Tick> partsAt; ///< If it fails: the first tick that differs from `lastPassed`.
    };

    TakeChecker(Document& document, Jobs& jobs);

    /// Null while that take of the scene has no result. After an edit, the old one stands until the new is there.
    [[nodiscard]] const Checked* resultOf(const Take& take) const;
    [[nodiscard]] int failures() const;
    [[nodiscard]] bool isUpToDate() const { return !m_delay.isActive() && !m_job.isRunning(); }

signals:
    void changed();

    /// The last edit made this take fail.
    void broke(const QString& name);

private:
    void check();

    Document& m_document;
    std::vector<Checked> m_results;
    QTimer m_delay; ///< A drag changes the scene many times a second.
    Job m_job;
};

} // namespace graze::ui
