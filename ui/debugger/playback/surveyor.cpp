#include "debugger/playback/surveyor.h"

#include "replay/run.h"

#include <QElapsedTimer>

namespace graze::ui {
namespace {

constexpr int surveyPatience = 15; // ms
constexpr qint64 slice = 400;      // ms after which a trace shows what has been surveyed so far

struct Surveyed {
    Survey survey;
    std::unique_ptr<Recording> recording;
};

Surveyed surveyed(Surveyed work, const Progress& progress) {
    Recording& recording = *work.recording;
    QElapsedTimer clock;
    clock.start();
    std::stop_source stop;
    const auto listen = [&](double /*share*/) {
        const Tick done = work.survey.lastTick().value_or(recording.firstTick()) - recording.firstTick();
        if (!progress.reach(shareOf(done, recording.lastTick() - recording.firstTick())) ||
            (!recording.isEditable() && clock.elapsed() > slice)) {
            stop.request_stop();
        }
    };
    work.survey.catchUp(recording, {stop.get_token(), listen});
    return work;
}

} // namespace

void Surveyor::follow(Recording* recording, bool audits, double tolerance, int body) {
    m_options.body = body;
    m_recording = recording;
    m_options.audits = audits;
    m_options.tolerance = tolerance;
    restart();
}

void Surveyor::followOn(Recording& recording) {
    m_recording = &recording;
    if (!m_job.wasStopped()) {
        catchUp();
    }
}

void Surveyor::setBody(int object) {
    if (std::exchange(m_options.body, object) != object) {
        restart(true);
    }
}

void Surveyor::setVariable(std::string name) {
    m_options.property = std::move(name);
    restart(true);
}

void Surveyor::setIgnores(std::vector<Query> queries) {
    m_ignores = std::move(queries);
    restart(true);
}

void Surveyor::setFilter(std::optional<Query> filter) {
    if (filter || m_options.filter) {
        m_options.filter = std::move(filter);
        restart();
    }
}

void Surveyor::restart(bool keepsOld) {
    m_job.drop();
    m_keepsOld = keepsOld && (m_keepsOld || !m_isOld);
    m_options.ignore = m_headerIgnores;
    m_options.ignore.insert(m_options.ignore.end(), m_ignores.begin(), m_ignores.end());
    m_isOld = true;
    Survey fresh(m_options);
    if (m_recording != nullptr && m_recording->lastTick() > m_recording->firstTick()) {
        extend(std::move(fresh));
        return;
    }
    if (m_recording != nullptr) {
        fresh.catchUp(*m_recording, {});
    }
    m_survey = std::move(fresh);
    m_isOld = false;
    ++m_revision;
    emit changed();
}

void Surveyor::add(const Frame& frame) {
    if (!m_job.isRunning() && m_survey.lastTick() == frame.tick - 1) {
        m_survey.add(frame, *m_recording);
    }
}

void Surveyor::catchUp() {
    if (m_recording != nullptr && !m_job.isRunning() && m_survey.lastTick() < m_recording->lastTick()) {
        extend(m_survey);
    }
}

void Surveyor::cutAfter(const Frame& frame) {
    if (m_job.isRunning()) {
        restart();
        return;
    }
    m_survey.cutAfter(frame, *m_recording);
    ++m_revision;
    emit changed();
}

void Surveyor::extend(Survey survey) {
    const auto done = [this](Surveyed work) {
        if (auto* run = dynamic_cast<Run*>(m_recording)) {
            run->learnFrom(static_cast<const Run&>(*work.recording));
        }
        if (m_isOld && m_keepsOld && !m_job.wasStopped() &&
            work.survey.lastTick() < std::min(m_survey.lastTick().value_or(0), m_recording->lastTick())) {
            extend(std::move(work.survey));
            return;
        }
        m_survey = std::move(work.survey);
        m_revision += std::exchange(m_isOld, false) ? 1 : 0;
        emit changed();
        if (!m_job.wasStopped()) {
            catchUp();
        }
    };
    // A trace's slices follow each other through the event loop, or they would hold up the window.
    const bool waits = m_recording->isEditable() || m_isOld;
    m_job.start(
        tr("Reading the run"),
        [work = Surveyed{std::move(survey), m_recording->fork()}](const Progress& progress) mutable {
            return surveyed(std::move(work), progress);
        },
        done, waits ? surveyPatience : 0);
}

} // namespace graze::ui
