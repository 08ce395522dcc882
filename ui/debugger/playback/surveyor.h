#pragma once

#include "analysis/survey.h"
#include "common/glue.h"
#include "common/job.h"

namespace graze::ui {

/// Keeps the survey of the recording on show up to date: tick by tick as it is played, and on a worker for all else.
class Surveyor : public QObject {
    Q_OBJECT

public:
    explicit Surveyor(Jobs& jobs) : m_job(jobs) {}

    /// While a new one is being made, this is still the old.
    [[nodiscard]] const Survey& survey() const { return m_survey; }
    [[nodiscard]] const SurveyOptions& options() const { return m_options; }

    /// Changes whenever the survey is replaced or truncated, but not when it only grows.
    [[nodiscard]] int revision() const { return m_revision; }

    /// Starts over with a recording that outlives its use here, or with none.
    void follow(Recording* recording, bool audits, double tolerance, int body);

    /// Goes on with a recording that has all of the last one, and more.
    void followOn(Recording& recording);

    /// Whether a worker has yet to get to that tick.
    [[nodiscard]] bool isBusyWith(Tick tick) const {
        return m_job.isRunning() && (m_isOld || m_survey.lastTick() < tick);
    }

    void setBody(int object);
    void setVariable(std::string name);

    /// What a trace's header leaves out of the audit. It counts from the next `follow`.
    void setHeaderIgnores(std::vector<Query> queries) { m_headerIgnores = std::move(queries); }

    /// What the user does.
    void setIgnores(std::vector<Query> queries);
    [[nodiscard]] const std::vector<Query>& ignores() const { return m_ignores; }

    void setFilter(std::optional<Query> filter);

    /// The recording has grown by one frame.
    void add(const Frame& frame);

    /// The recording now ends with `frame`.
    void cutAfter(const Frame& frame);

signals:
    /// Not for `add`: the debugger's own signal covers that.
    void changed();

private:
    /// If it `keepsOld`, the survey on show stays until the new one has got as far, so that no list shrinks meanwhile.
    void restart(bool keepsOld = false);
    void catchUp();
    void extend(Survey survey);

    Recording* m_recording = nullptr;
    SurveyOptions m_options;
    Survey m_survey;
    int m_revision = 0;
    bool m_isOld = false; ///< The survey is of an earlier run, or has other options.
    bool m_keepsOld = false;
    std::vector<Query> m_headerIgnores;
    std::vector<Query> m_ignores;
    Job m_job;
};

} // namespace graze::ui
