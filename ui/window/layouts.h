#pragma once

#include <QCoreApplication>
#include <QObject>
#include <QVariantMap>

#include <array>
#include <functional>
#include <set>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;

namespace graze::ui {

enum class Activity : std::uint8_t { Editing, Debugging, ReadingATrace };
enum class Panel : std::uint8_t { Palette, Scene, Inspector, Contacts, Run };

/// Places the docks round the canvas, in a layout for each activity. A layout follows the window's size until the user
/// moves something in it, and is remembered from then on.
class Layouts : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Layouts)

public:
    using Docks = std::array<QDockWidget*, 5>; ///< By `Panel`.

    /// A panel shows while it `isNeeded`, unless the user has chosen otherwise.
    Layouts(QMainWindow& area, const Docks& docks, std::function<bool(Activity, Panel)> isNeeded);

    void show(Activity activity);

    /// To be called when a panel may have become needed, or empty.
    void followNeeds();

    /// Shows a panel until the activity changes, and unfolds it.
    void bringUp(Panel panel);

    /// Takes that back.
    void putAway(Panel panel);

    /// Folded, the run's panels are only their row of tabs.
    void setFolded(bool folded);
    [[nodiscard]] QAction& foldAction() const { return *m_fold; }

    /// Adds an entry to show or hide each dock, and one to put them all back.
    void fillMenu(QMenu& menu);
    void remember();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Layout {
        QByteArray state = {};   ///< Empty until the user has moved something.
        QVariantMap chosen = {}; ///< Whether to show a dock, by its name.
        int runHeight = 0;       ///< px, unfolded; 0 for the usual.
        bool isFolded = false;
    };

    [[nodiscard]] Layout& layout() { return m_layouts[static_cast<std::size_t>(m_activity)]; }
    [[nodiscard]] QDockWidget& dock(Panel panel) const { return *m_docks[static_cast<std::size_t>(panel)]; }
    [[nodiscard]] QList<QRect> places() const;
    void apply();
    void placeDocks();

    /// Says whether any has come or gone.
    bool showNeeded();
    void sizeDocks();
    void keepUsersChange();

    QMainWindow& m_area;
    Docks m_docks;
    std::function<bool(Activity, Panel)> m_isNeeded;
    std::array<Layout, 3> m_layouts;
    Activity m_activity = Activity::Editing;
    std::set<Panel> m_raised;
    std::array<QAction*, 5> m_toggles{};
    QAction* m_fold;
    QList<QRect> m_placesAtPress;
    bool m_isApplying = false;
};

} // namespace graze::ui
