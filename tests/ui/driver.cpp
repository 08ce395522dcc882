#include "driver.h"

#include "formats/graze/scene_file.h"
#include "window/menus.h"
#include "window/workspace.h"

#include <QAbstractButton>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QProgressDialog>
#include <QScrollArea>
#include <QSettings>
#include <QTabBar>
#include <QTextDocumentFragment>
#include <QToolButton>
#include <QWindow>

namespace graze::ui {
namespace {

/// Calls `answer` with each modal dialog that shows while `act` runs, but for those that only show progress.
void withDialogs(const std::function<void()>& act, const std::function<void(QWidget&)>& answer) {
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (QWidget* dialog = QApplication::activeModalWidget();
            dialog != nullptr && qobject_cast<QProgressDialog*>(dialog) == nullptr) {
            answer(*dialog);
        }
    });
    poll.start(5);
    act();
    QCoreApplication::processEvents();
}

} // namespace

Driver::Driver(const QString& dataFolder) {
    QCoreApplication::setOrganizationName("Graze");
    qputenv("XDG_DATA_HOME", (dataFolder.isEmpty() ? m_folder.path() : dataFolder).toUtf8());
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, m_folder.path());
    show();
}

void Driver::show() {
    m_window = std::make_unique<MainWindow>();
    m_window->resize(1280, 720);
    m_window->show();
    activate();
}

/// With no window manager, nothing hands the focus back when a popup or a dialog closes.
void Driver::activate() {
    const auto isActive = [&] {
        m_window->windowHandle()->requestActivate();
        QCoreApplication::processEvents();
        return QApplication::activePopupWidget() == nullptr && QApplication::activeWindow() == m_window.get() &&
               QGuiApplication::focusWindow() == m_window->windowHandle();
    };
    if (!QTest::qWaitFor(isActive)) {
        throw std::runtime_error("the window never became active");
    }
}

void Driver::restart() {
    m_window->close();
    m_window.reset();
    show();
}

std::string Driver::text() {
    return writeScene(scene());
}

QString Driver::write(const QString& name, const QByteArray& bytes) const {
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) {
        throw std::runtime_error("cannot write " + name.toStdString());
    }
    return path(name);
}

QByteArray Driver::read(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void Driver::newScene() {
    key(Qt::Key_N, Qt::ControlModifier);
    QCoreApplication::processEvents();
    Canvas& canvas = workbench().canvas;
    canvas.lookAt({std::floor(canvas.camera().screen.x / 4) - 20, std::floor(canvas.camera().screen.y / 4) - 30}, 2);
}

void Driver::openScene(const QByteArray& members) {
    newScene();
    const Camera camera = workbench().canvas.camera();
    workbench().files.open(write("opened.graze", R"({"graze": 1, )" + members + "}"));
    workbench().canvas.lookAt(camera.centre, camera.zoom);
}

/// QTest's own mouse events lie on whole pixels, which would blur the places.
void Driver::send(QEvent::Type type, Vec2 at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    QWidget* view = workbench().canvas.viewport();
    const QPointF place = workbench().canvas.camera().toScreen(at);
    QMouseEvent event(type, place, view->mapToGlobal(place), button, m_held, modifiers);
    QSpontaneKeyEvent::setSpontaneous(&event);
    qApp->notify(view, &event);
}

void Driver::press(Vec2 at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    move(at, modifiers);
    m_held = button;
    send(QEvent::MouseButtonPress, at, button, modifiers);
}

void Driver::move(Vec2 to, Qt::KeyboardModifiers modifiers) {
    send(QEvent::MouseMove, to, Qt::NoButton, modifiers);
}

void Driver::release(Vec2 at, Qt::KeyboardModifiers modifiers) {
    send(QEvent::MouseButtonRelease, at, std::exchange(m_held, Qt::NoButton), modifiers);
}

void Driver::drag(Vec2 from, Vec2 to, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    press(from, button, modifiers);
    move(to, modifiers);
    release(to, modifiers);
}

void Driver::key(Qt::Key key, Qt::KeyboardModifiers modifiers, int times) {
    for (int i = 0; i < times; ++i) {
        QTest::keyClick(m_window->windowHandle(), key, modifiers);
    }
}

void Driver::hold(Qt::Key key) {
    QTest::keyPress(m_window->windowHandle(), key);
}

void Driver::letGo(Qt::Key key) {
    QTest::keyRelease(m_window->windowHandle(), key);
}

QAbstractButton& Driver::buttonOf(const QAction& action) {
    for (QToolButton* found : m_window->findChildren<QToolButton*>()) {
        if (found->defaultAction() == &action && found->isVisible()) {
            return *found;
        }
    }
    throw std::runtime_error("no visible button for " + action.text().toStdString());
}

void Driver::button(const QAction& action) {
    QTest::mouseClick(&buttonOf(action), Qt::LeftButton, {}, {8, 8});
}

void Driver::settle() {
    QTRY_VERIFY_WITH_TIMEOUT(workbench().jobs.running().empty() && workbench().takes.isUpToDate(), 120'000);
    QCoreApplication::processEvents();
}

void Driver::showPanel(const QString& title) {
    for (QAction* entry : m_window->menus().panels.actions()) {
        if (entry->text() == title && !entry->isChecked()) {
            entry->trigger();
            QCoreApplication::processEvents();
        }
    }
}

QString Driver::tab(const QString& title) {
    auto& tabs = widget<QTabBar>("runTabs");
    for (int index = 0; index < tabs.count(); ++index) {
        if (tabs.tabText(index).startsWith(title)) {
            QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(index).center());
            QCoreApplication::processEvents();
            return tabs.tabText(index);
        }
    }
    throw std::runtime_error("no tab " + title.toStdString());
}

RunPanels& Driver::runPanels() {
    return m_window->workspace().runPanels();
}

void Driver::clickCell(QAbstractItemView& view, int row, int column) {
    const QModelIndex index = view.model()->index(row, column);
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
}

void Driver::pick(const QString& shelf, const QString& text) {
    auto& list = widget<QListWidget>(shelf);
    clickCell(list, list.row(list.findItems(text, Qt::MatchExactly).at(0)));
    QCoreApplication::processEvents();
}

void Driver::enter(const QString& field, const QString& text) {
    auto& target = widget<QWidget>(field);
    target.setFocus();
    if (auto* choice = qobject_cast<QComboBox*>(&target)) {
        choice->showPopup();
        choice->view()->setCurrentIndex(choice->model()->index(choice->findText(text), 0));
        QTest::keyClick(choice->view(), Qt::Key_Return);
        activate();
    } else {
        QTest::keyClick(&target, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(&target, Qt::Key_Delete);
        QTest::keyClicks(&target, text);
        QTest::keyClick(&target, Qt::Key_Return);
    }
    workbench().canvas.setFocus();
}

void Driver::tick(const QString& field) {
    QTest::mouseClick(&widget<QCheckBox>(field), Qt::LeftButton, {}, {6, 8});
}

QStringList Driver::answering(QList<int> answers, const std::function<void()>& act) {
    QStringList texts;
    m_answered = 0;
    withDialogs(act, [&](QWidget& dialog) {
        auto& box = dynamic_cast<QMessageBox&>(dialog);
        texts << box.text();
        ++m_answered;
        QAbstractButton* button =
            answers.empty() ? nullptr : box.button(QMessageBox::StandardButton(answers.takeFirst()));
        button != nullptr ? button->click() : box.reject();
    });
    activate();
    return texts;
}

void Driver::inDialog(const std::function<void()>& act, const std::function<void(QDialog&)>& fill) {
    withDialogs(act, [&](QWidget& dialog) { fill(dynamic_cast<QDialog&>(dialog)); });
    activate();
}

void Driver::choosingFile(const QString& path, const std::function<void()>& act) {
    withDialogs(act, [&](QWidget& dialog) {
        auto* name = dynamic_cast<QFileDialog&>(dialog).findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    });
    activate();
}

QString Driver::notice() {
    return QTextDocumentFragment::fromHtml(widget<QWidget>("notice").toolTip()).toPlainText();
}

QImage Driver::picture() {
    return workbench().canvas.viewport()->grab().toImage();
}

int Driver::countPixels(QRgb color, const Box& region) {
    const QImage image = picture();
    const QRect area = workbench().canvas.camera().clippedToScreen(region).toAlignedRect() & image.rect();
    int count = 0;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x) {
            count += image.pixel(x, y) == color ? 1 : 0;
        }
    }
    return count;
}

QStringList Driver::labels() {
    picture();
    QStringList texts;
    for (const auto& [text, place] : workbench().canvas.labels()) {
        texts << text;
    }
    return texts;
}

} // namespace graze::ui
