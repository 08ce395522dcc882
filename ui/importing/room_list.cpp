#include "importing/room_list.h"

#include "canvas/canvas.h"
#include "common/text.h"
#include "common/waiting.h"
#include "formats/import/merge.h"
#include "importing/import_dialog.h"
#include "importing/level_import.h"
#include "workbench/notices.h"
#include "workbench/source_follower.h"

#include <QAbstractItemView>

namespace graze::ui {

RoomList::RoomList(Document& document, SourceFollower& source, ToolBox& tools, Canvas& canvas, Notices& notices)
    : m_document(document), m_source(source), m_tools(tools), m_canvas(canvas), m_notices(notices) {
    setObjectName("rooms");
    setAccessibleName(Text::tr("Room"));
    setToolTip(Text::tr("Switch to another room. The hero goes along, and what you drew here waits for you."));
    setFocusPolicy(Qt::TabFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(8);
    setMaxVisibleItems(24);
    connect(&source, &SourceFollower::changed, this, &RoomList::showRooms);
    connect(
        this, &QComboBox::activated, this, [this] { switchTo(currentData().toString().toStdString()); },
        Qt::QueuedConnection);
    showRooms();
}

void RoomList::showRooms() {
    const std::shared_ptr<const ImportReport>& report = m_source.report();
    const bool hasRooms = report && m_source.link() && report->map.levels.size() > 1;
    setVisible(hasRooms);
    clear();
    if (hasRooms) {
        addItem(Text::tr("All rooms"), "*");
        for (const std::string& level : report->map.levels) {
            addItem(toQt(printable(level)), toQt(level));
        }
        setCurrentIndex(findData(toQt(report->map.level)));
        view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 30, 500));
    }
}

void RoomList::switchTo(const std::string& level) {
    if (!m_source.link() || !m_source.report() || level == m_source.report()->map.level) {
        return;
    }
    m_document.cancelGesture();
    SourceLink link = m_source.link().value();
    link.options.level = level;
    auto imported = waitFor(Text::tr("Switch the room"), [scene = m_document.scene(), link](const Progress& progress) {
        return importSource(scene, link, progress)
            .and_then([&](LoadedScene fresh) { return mergeImport(scene, link, std::move(fresh)); })
            .map(withArt);
    });
    if (imported && *imported) {
        m_source.replace(Text::tr("Switch the room"), **imported);
        m_canvas.fit();
        m_canvas.setFocus();
        offerNextStep(**imported, m_tools);
        if (const std::vector<Problem>& doubts = (*imported)->loaded.report->doubts; !doubts.empty()) {
            m_notices.warn(capitalised(toQt(doubts.front().cause)));
        }
    } else if (imported) {
        m_notices.warn(toQt(imported->error().message()));
    }
    showRooms();
}

} // namespace graze::ui
