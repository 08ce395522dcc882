#include "window/layouts.h"

#include "common/theme.h"

#include <QDockWidget>
#include <QEvent>
#include <QLayout>
#include <QMainWindow>
#include <QMenu>
#include <QScopedValueRollback>
#include <QSettings>

namespace graze::ui {
namespace {

constexpr std::array allPanels{Panel::Palette, Panel::Scene, Panel::Inspector, Panel::Contacts, Panel::Run};
constexpr std::array layoutNames{"layouts/editing/", "layouts/debugging/", "layouts/trace/"};

struct DockSizes {
    int left;
    int right;
    int bottom;
};

/// In px. They leave the canvas over half of a window of 1280 × 720, and grow where there is more.
DockSizes usualSizes(QSize area) {
    const int spareWidth = std::max(0, area.width() - 1280);
    const int spareHeight = std::max(0, area.height() - 672);
    return {spareWidth >= 120 ? 256 : 196, std::min(284 + spareWidth / 6, 390), std::min(152 + spareHeight / 2, 280)};
}

} // namespace

Layouts::Layouts(QMainWindow& area, const Docks& docks, std::function<bool(Activity, Panel)> isNeeded)
    : QObject(&area), m_area(area), m_docks(docks), m_isNeeded(std::move(isNeeded)), m_fold(new QAction(this)) {
    const QSettings settings;
    for (std::size_t i = 0; i < m_layouts.size(); ++i) {
        const QString group = layoutNames[i];
        m_layouts[i] = {settings.value(group + "state").toByteArray(), settings.value(group + "panels").toMap(),
                        settings.value(group + "runHeight").toInt(), i == 0};
    }
    for (const Panel panel : allPanels) {
        QAction* toggle = m_toggles[static_cast<std::size_t>(panel)] = new QAction(dock(panel).windowTitle(), this);
        toggle->setCheckable(true);
        connect(toggle, &QAction::triggered, this, [this, panel](bool shown) {
            m_raised.erase(panel);
            layout().chosen.remove(dock(panel).objectName());
            if (shown != m_isNeeded(m_activity, panel)) {
                layout().chosen[dock(panel).objectName()] = shown;
            }
            followNeeds();
        });
        dock(panel).installEventFilter(this);
        connect(&dock(panel), &QDockWidget::dockLocationChanged, this, &Layouts::keepUsersChange);
        connect(&dock(panel), &QDockWidget::topLevelChanged, this, &Layouts::keepUsersChange);
    }
    connect(m_fold, &QAction::triggered, this, [this] { setFolded(!layout().isFolded); });
    area.installEventFilter(this);
    apply();
}

void Layouts::show(Activity activity) {
    if (activity != m_activity) {
        remember();
        m_activity = activity;
        m_raised.clear();
        apply();
    }
}

void Layouts::followNeeds() {
    if (showNeeded()) {
        sizeDocks();
    }
}

void Layouts::bringUp(Panel panel) {
    if (!layout().chosen.value(dock(panel).objectName(), true).toBool()) {
        layout().chosen.remove(dock(panel).objectName());
    }
    m_raised.insert(panel);
    followNeeds();
    if (panel == Panel::Run) {
        setFolded(false);
    }
}

void Layouts::putAway(Panel panel) {
    m_raised.erase(panel);
    followNeeds();
}

void Layouts::setFolded(bool folded) {
    if (std::exchange(layout().isFolded, folded) != folded) {
        sizeDocks();
    }
}

void Layouts::apply() {
    const QScopedValueRollback applying(m_isApplying, true);
    if (layout().state.isEmpty() || !m_area.restoreState(layout().state)) {
        layout().state.clear();
        placeDocks();
    }
    showNeeded();
    sizeDocks();
}

void Layouts::placeDocks() {
    const std::array areas{Qt::LeftDockWidgetArea, Qt::LeftDockWidgetArea, Qt::RightDockWidgetArea,
                           Qt::RightDockWidgetArea, Qt::BottomDockWidgetArea};
    for (std::size_t i = 0; i < m_docks.size(); ++i) {
        m_docks[i]->setFloating(false);
        m_area.addDockWidget(areas[i], m_docks[i]);
    }
}

bool Layouts::showNeeded() {
    bool hasChanged = false;
    for (const Panel panel : allPanels) {
        const bool isWanted = m_raised.contains(panel) || m_isNeeded(m_activity, panel);
        const bool shown = layout().chosen.value(dock(panel).objectName(), isWanted).toBool();
        hasChanged = hasChanged || shown == dock(panel).isHidden();
        dock(panel).setVisible(shown);
        m_toggles[static_cast<std::size_t>(panel)]->setChecked(shown);
    }
    return hasChanged;
}

void Layouts::sizeDocks() {
    QDockWidget& run = dock(Panel::Run);
    const bool folded = layout().isFolded && !run.isFloating() && m_area.tabifiedDockWidgets(&run).empty();
    run.widget()->setMaximumHeight(folded ? 0 : QWIDGETSIZE_MAX);
    run.layout()->activate();
    m_fold->setIcon(icon(folded ? "up" : "down"));
    m_fold->setText(folded ? tr("Unfold this panel") : tr("Fold this panel"));

    const DockSizes usual = usualSizes(m_area.size());
    if (layout().state.isEmpty()) {
        const QList<QDockWidget*> columns(m_docks.begin(), m_docks.begin() + 4);
        const int room = m_area.height() - 50;
        const int palette = std::min(450, room * 71 / 100);
        const int inspector = room * (m_activity == Activity::ReadingATrace ? 58 : 45) / 100;
        m_area.resizeDocks(columns, {usual.left, usual.left, usual.right, usual.right}, Qt::Horizontal);
        m_area.resizeDocks(columns, {palette, room - palette, inspector, room - inspector}, Qt::Vertical);
    }
    if (!folded && m_area.dockWidgetArea(&run) == Qt::BottomDockWidgetArea) {
        m_area.resizeDocks({&run}, {layout().runHeight > 0 ? layout().runHeight : usual.bottom}, Qt::Vertical);
    }
    m_area.layout()->activate();
}

QList<QRect> Layouts::places() const {
    QList<QRect> all;
    for (const QDockWidget* own : m_docks) {
        all << own->geometry();
    }
    return all;
}

void Layouts::keepUsersChange() {
    if (!m_isApplying) {
        layout().state = m_area.saveState();
        layout().runHeight = layout().isFolded ? layout().runHeight : dock(Panel::Run).height();
        setFolded(layout().isFolded && !dock(Panel::Run).isFloating());
    }
}

/// The separators between docks have no signal, but their mouse events come to the area.
bool Layouts::eventFilter(QObject* watched, QEvent* event) {
    if (watched != &m_area) {
        if (event->type() == QEvent::Close) { // As the desktop may do to one that floats.
            layout().chosen[watched->objectName()] = false;
            followNeeds();
        }
    } else if (event->type() == QEvent::MouseButtonPress) {
        m_placesAtPress = places();
    } else if (event->type() == QEvent::MouseButtonRelease && !m_placesAtPress.empty()) {
        if (std::exchange(m_placesAtPress, {}) != places()) {
            keepUsersChange();
        }
    } else if (event->type() == QEvent::Resize) {
        sizeDocks();
    } else if (event->type() == QEvent::Show && !event->spontaneous()) { // Hidden, it had no size to share out.
        apply();
    }
    return false;
}

void Layouts::fillMenu(QMenu& menu) {
    menu.addActions({m_toggles.begin(), m_toggles.end()});
    menu.addSeparator();
    menu.addAction(tr("&Put all back"), this, [this] {
        layout() = {.isFolded = m_activity == Activity::Editing};
        m_raised.clear();
        apply();
    });
}

void Layouts::remember() {
    Layout& own = layout();
    own.state = own.state.isEmpty() || !m_area.isVisible() ? own.state : m_area.saveState();
    const QString group = layoutNames[static_cast<std::size_t>(m_activity)];
    QSettings settings;
    settings.setValue(group + "state", own.state);
    settings.setValue(group + "panels", own.chosen);
    settings.setValue(group + "runHeight", own.runHeight);
}

} // namespace graze::ui
