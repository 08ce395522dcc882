#include "workbench/replayer.h"

#include "common/text.h"
#include "geometry/assert.h"

#include <QWidget>

namespace graze::ui {

void Replayer::replay(InputTrack inputs, Tick tick) {
    m_canvas.setFocus();
    m_debugger.input().unlatchAll();
    if (m_debugger.run() == nullptr || m_debugger.lastTick() == 0 || !m_debugger.startsAsDrawn()) {
        m_debugger.replay(std::move(inputs), tick);
        return;
    }
    m_debugger.seek(0);
    m_inputEdits.edit(Text::tr("Replay"), std::move(inputs));
    m_ghosts.clear();
    m_debugger.seek(tick);
}

void Replayer::watch(InputTrack inputs) {
    replay(std::move(inputs), 0);
    m_debugger.playToTheEnd();
}

void Replayer::compareWith(const std::shared_ptr<const Level>& earlier) {
    GRAZE_ASSERT(m_debugger.run() != nullptr);
    m_ghosts.showAsBefore(Run(earlier, m_debugger.run()->inputs()));
}

} // namespace graze::ui
