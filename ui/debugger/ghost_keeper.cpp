#include "debugger/ghost_keeper.h"

#include "common/theme.h"
#include "model/method_override.h"

namespace graze::ui {
namespace {

constexpr int ghostPatience = 15; // ms

} // namespace

GhostKeeper::GhostKeeper(Document& document, Debugger& debugger, Jobs& jobs)
    : m_document(document), m_debugger(debugger), m_job(jobs) {
    connect(&debugger.runEditor(), &RunEditor::redone, this, &GhostKeeper::followRedo);
    connect(&debugger, &Debugger::closed, this, &GhostKeeper::clear);
    connect(&document, &Document::interrupted, this, [this] { m_inGesture = false; });
    const auto compareAgain = [this] {
        if (m_comparing && m_debugger.mode() == Debugger::Mode::Paused &&
            m_compared != std::pair(comparedBody(), m_debugger.lastTick())) {
            update();
        }
    };
    connect(&debugger, &Debugger::frameChanged, this, compareAgain);
    connect(&document, &Document::selectionChanged, this, compareAgain);
    connect(&debugger, &Debugger::cut, this, [this](Tick /*tick*/) { m_compared = {}; });
}

int GhostKeeper::comparedBody() const {
    int first = -1;
    for (const Body& body : m_document.level()->bodies()) {
        if (chosenMethod(body.source->motion) != nullptr &&
            (first < 0 || m_document.selection().contains(body.object))) {
            first = body.object;
        }
    }
    return first;
}

void GhostKeeper::setComparing(bool on) {
    m_comparing = on && m_debugger.run() != nullptr && comparedBody() >= 0;
    m_before.reset();
    show({});
    update();
}

void GhostKeeper::showAsBefore(const Run& old) {
    m_before = std::make_shared<Run>(old);
    update();
}

void GhostKeeper::clear() {
    setComparing(false);
}

void GhostKeeper::followRedo(const Run& old) {
    if (!std::exchange(m_inGesture, m_document.hasGesture()) || !m_before) {
        m_before = std::make_shared<Run>(old);
    }
    update();
}

void GhostKeeper::update() {
    m_job.drop();
    const Run* run = m_debugger.run();
    const auto done = [this](std::vector<Ghost> ghosts) {
        show(m_job.wasStopped() ? std::vector<Ghost>() : std::move(ghosts));
    };
    m_compared = {comparedBody(), m_debugger.lastTick()};
    m_comparing = m_comparing && m_compared.first >= 0;
    if (run != nullptr && m_comparing) {
        m_job.start(
            tr("Comparing the methods"),
            [now = *run, body = m_compared.first](const Progress& progress) {
                return compareMethods(now, body, progress);
            },
            done, ghostPatience);
    } else if (run != nullptr && m_before && run->lastTick() > 0) {
        m_job.start(
            tr("Comparing with the run before"),
            [old = *m_before, now = *run](const Progress& progress) mutable {
                return std::vector{ghostOf(old, now, progress)};
            },
            done, ghostPatience);
    } else {
        show({});
    }
}

void GhostKeeper::show(std::vector<Ghost> ghosts) {
    m_ghosts = std::move(ghosts);
    emit changed();
}

QColor colorOf(const Ghost& ghost) {
    constexpr std::array<QRgb, 5> byMethod{0x60a5fa, 0xfb923c, 0xa3e635, 0x2dd4bf, 0xf472b6};
    return legible(ghost.method ? byMethod[static_cast<std::size_t>(*ghost.method)] : 0xc4a7ff);
}

} // namespace graze::ui
