#include "debugger/take_checker.h"

#include "analysis/ghosts.h"

namespace graze::ui {
namespace {

using Checked = TakeChecker::Checked;

void checkOne(Checked& own, const std::shared_ptr<const Level>& level, const Progress& progress) {
    own.result = checkTake(level, own.take, progress);
    if (own.result.passed()) {
        own.lastPassed = level;
    } else if (own.result.verdict == TakeResult::Verdict::Failed && own.lastPassed) {
        Run old(own.lastPassed, parseInputLines(own.take.inputs).value(), 0);
        Run now(level, old.inputs(), 0);
        if (const std::optional<Ghost::Parting> parting = ghostOf(old, now, progress).parting) {
            own.partsAt = parting->tick;
        }
    }
}

} // namespace

TakeChecker::TakeChecker(Document& document, Jobs& jobs) : m_document(document), m_job(jobs) {
    m_delay.setSingleShot(true);
    m_delay.setInterval(120);
    connect(&m_delay, &QTimer::timeout, this, &TakeChecker::check);
    connect(&document, &Document::aboutToReset, this, [this] { m_results.clear(); });
    connect(&document, &Document::levelChanged, this, [this](const SceneChange& change) {
        m_job.drop();
        if (!m_document.scene().takes->empty() && !m_document.isTrace()) {
            m_delay.start();
        }
        if (change.checks) {
            emit changed();
        }
    });
}

const Checked* TakeChecker::resultOf(const Take& take) const {
    const auto found = std::ranges::find(m_results, take, &Checked::take);
    return found != m_results.end() ? &*found : nullptr;
}

int TakeChecker::failures() const {
    return static_cast<int>(std::ranges::count_if(*m_document.scene().takes, [&](const Take& take) {
        const Checked* own = resultOf(take);
        return own != nullptr && !own->result.passed() && own->result.verdict != TakeResult::Verdict::Stopped;
    }));
}

void TakeChecker::check() {
    std::vector<Checked> takes;
    for (const Take& take : *m_document.scene().takes) {
        const Checked* known = resultOf(take);
        takes.push_back({take, {}, known != nullptr ? known->lastPassed : nullptr, {}});
    }
    const auto work = [takes, level = m_document.level()](const Progress& progress) mutable {
        for (std::size_t i = 0; i < takes.size(); ++i) {
            const auto tell = [&](double share) {
                progress.listener((static_cast<double>(i) + share) / static_cast<double>(takes.size()));
            };
            checkOne(takes[i], level, {progress.stop, tell});
        }
        return takes;
    };
    m_job.start(tr("Checking the takes"), work, [this](std::vector<Checked> results) {
        const auto isBroken = [&](const Checked& now) {
            const Checked* before = resultOf(now.take);
            return before != nullptr && before->result.passed() && now.result.verdict == TakeResult::Verdict::Failed;
        };
        if (const auto broken = std::ranges::find_if(results, isBroken); broken != results.end()) {
            emit broke(toQt(broken->take.name));
        }
        m_results = std::move(results);
        emit changed();
    });
}

} // namespace graze::ui
