#pragma once

#include "traces/trace_viewer.h"
#include "window/actions.h"
#include "window/main_window.h"
#include "workbench/workbench.h"

#include <QTemporaryDir>
#include <QTest>

class QAbstractButton;
class QAbstractItemView;
class QDialog;
class QListWidget;

namespace graze::ui {

class RunPanels;

/// Uses a real main window as a person would, with mouse and key events. Its settings and files are its own.
class Driver {
public:
    /// Starts on the welcome page. Windows with the same `dataFolder` find each other's work after a crash.
    explicit Driver(const QString& dataFolder = {});

    MainWindow& window() { return *m_window; }
    Workbench& workbench() { return m_window->workbench(); }
    Actions& actions() { return m_window->menuActions(); }
    RunPanels& runPanels();
    Document& document() { return workbench().document; }
    const Scene& scene() { return document().scene(); }
    const Frame& frame() { return *workbench().debugger.frame(); }

    /// Throws if there is none with that id.
    const Object& object(const std::string& id) { return scene().objects[scene().objects.find(id).value()]; }

    /// The scene as it would be saved.
    std::string text();

    /// A path in its own folder.
    QString path(const QString& name) const { return m_folder.filePath(name); }
    QString write(const QString& name, const QByteArray& bytes) const;
    static QByteArray read(const QString& path);

    /// Gives the window the keys again, after a menu or a dialog has had them.
    void activate();

    /// Closes the window and opens another with the same settings.
    void restart();

    /// Ctrl+N, then 2 screen px for each px, with 0, 0 near the top left.
    void newScene();

    /// Opens a scene with these members besides "graze", in the same view.
    void openScene(const QByteArray& members);

    template <class Widget>
    Widget& widget(const QString& name) {
        for (Widget* found : m_window->findChildren<Widget*>(name)) {
            if (found->isVisible()) {
                return *found;
            }
        }
        throw std::runtime_error("no visible widget " + name.toStdString());
    }

    // Places are in the world.
    QPoint onScreen(Vec2 at) { return workbench().canvas.camera().toScreen(at).toPoint(); }
    void press(Vec2 at, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void move(Vec2 to, Qt::KeyboardModifiers modifiers = {});
    void release(Vec2 at, Qt::KeyboardModifiers modifiers = {});
    void drag(Vec2 from, Vec2 to, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
    void click(Vec2 at, Qt::KeyboardModifiers modifiers = {}) { drag(at, at, modifiers); }

    // Keys go to whatever has the focus, and may be shortcuts.
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}, int times = 1);
    void hold(Qt::Key key);
    void letGo(Qt::Key key);

    /// Throws if no visible button has that action.
    QAbstractButton& buttonOf(const QAction& action);

    /// Clicks that button.
    void button(const QAction& action);

    /// Waits until no worker is busy, and the takes have been checked.
    void settle();

    /// Shows a panel by its entry in the View menu, unless it is on show.
    void showPanel(const QString& title);

    /// Clicks the tab under the canvas whose title begins so, and returns its whole title.
    QString tab(const QString& title);

    /// Clicks the item with that text in one of the palette's shelves, "tiles" or "things".
    void pick(const QString& shelf, const QString& text);
    static void clickCell(QAbstractItemView& view, int row, int column = 0);

    /// Types over, or picks from, the inspector's widget of that name.
    void enter(const QString& field, const QString& text);
    void tick(const QString& field);

    /// Does `act`, and answers the message boxes that it raises with `answers` in turn. Returns their texts.
    QStringList answering(QList<int> answers, const std::function<void()>& act);

    /// Does `act`, and lets `fill` work the dialog that it raises, which must end that.
    void inDialog(const std::function<void()>& act, const std::function<void(QDialog&)>& fill);

    /// Does `act`, and types `path` into the file dialog that it raises.
    void choosingFile(const QString& path, const std::function<void()>& act);

    /// How many boxes `answering` has answered so far.
    [[nodiscard]] int answered() const { return m_answered; }

    /// The whole of the status bar's text, which may be cut where it is shown.
    QString notice();

    QImage picture();

    /// How many pixels of the canvas within `region` have exactly that colour.
    int countPixels(QRgb color, const Box& region);
    QStringList labels();

private:
    void show();
    void send(QEvent::Type type, Vec2 at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers);

    QTemporaryDir m_folder;
    std::unique_ptr<MainWindow> m_window;
    int m_answered = 0;
    Qt::MouseButton m_held = Qt::NoButton;
};

} // namespace graze::ui

namespace graze {

inline char* toString(const Vec2& value) {
    return QTest::toString(QString("(%1, %2)").arg(value.x, 0, 'g', 17).arg(value.y, 0, 'g', 17));
}

} // namespace graze
