#include "driver.h"

#include "io/scene_file.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QTableView>

using namespace graze;
using namespace graze::ui;

namespace {

/// Makes one random edit at a time, through the window.
class Monkey {
public:
    Monkey(Driver& user, int seed) : m_user(user), m_dice(seed) {}

    void act() {
        switch (m_dice.below(10)) {
        case 0:
            m_user.key(oneOf({Qt::Key_S, Qt::Key_S, Qt::Key_R, Qt::Key_C, Qt::Key_K, Qt::Key_B, Qt::Key_E, Qt::Key_F,
                              Qt::Key_U, Qt::Key_P, Qt::Key_L, Qt::Key_G, Qt::Key_I, Qt::Key_M, Qt::Key_T, Qt::Key_D,
                              Qt::Key_X}));
            break;
        case 1: clickAnyRow(m_user.widget<QListWidget>(oneOf({"tiles", "things"})), 0); break;
        case 2: clickAnyRow(m_user.widget<QTableView>("sceneList"), oneOf({0, 0, 0, 0, 1, 2})); break;
        case 3:
            m_user.trigger(oneOf({"duplicate", "delete", "earlier", "later", "addLayer", "selectNone", "undo", "redo",
                                  "copy", "paste", "addHurtbox", "selectAll"}));
            break;
        case 4:
            m_user.key(oneOf({Qt::Key_Left, Qt::Key_Down, Qt::Key_Escape, Qt::Key_Return, Qt::Key_F10}),
                       modifiers() & Qt::ShiftModifier);
            break;
        case 5:
        case 6: changeAnyField(); break;
        default: drag();
        }
        if (QWidget* menu = QApplication::activePopupWidget()) {
            menu->close();
            m_user.activate();
        }
        m_user.editor().canvas.setFocus();
        m_user.picture();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QCoreApplication::processEvents();
    }

private:
    template <class T>
    T oneOf(std::initializer_list<T> choices) {
        return choices.begin()[m_dice.below(static_cast<int>(choices.size()))];
    }

    Vec2 place() { return {m_dice.between(-10, 280), m_dice.between(-10, 180)}; }

    Qt::KeyboardModifiers modifiers() {
        return oneOf<Qt::KeyboardModifiers>(
            {{}, {}, {}, Qt::ShiftModifier, Qt::ControlModifier, Qt::ShiftModifier | Qt::ControlModifier});
    }

    void clickAnyRow(QAbstractItemView& view, int column) {
        if (const int rows = view.model()->rowCount(); rows > 0) {
            Driver::clickCell(view, m_dice.below(rows), column);
        }
    }

    /// Now and then something else happens in the middle of it.
    void drag() {
        const Qt::KeyboardModifiers held = modifiers();
        m_user.press(place(), m_dice.below(8) == 0 ? Qt::RightButton : Qt::LeftButton, held);
        m_user.move(place(), held);
        if (m_dice.below(6) == 0) {
            m_user.trigger(oneOf({"undo", "redo", "delete", "brush", "step", "selectAll", "selectNone"}));
        }
        m_user.move(place(), held);
        m_user.release(place(), held);
    }

    void changeAnyField() {
        QList<QWidget*> fields = m_user.window().findChildren<QWidget*>(QRegularExpression("/[0-3]$"));
        if (fields.empty()) {
            return;
        }
        QWidget* field = fields[m_dice.below(static_cast<int>(fields.size()))];
        if (const auto* choice = qobject_cast<QComboBox*>(field)) {
            m_user.enter(field->objectName(), choice->itemText(m_dice.below(choice->count())));
        } else if (qobject_cast<QLineEdit*>(field) != nullptr) {
            m_user.enter(field->objectName(),
                         oneOf({"12", "0.1", "33.3", "-5", "", "door", "rect", "1, 2", "1e9", "\"<&>"}));
        } else {
            m_user.tick(field->objectName());
        }
    }

    Driver& m_user;
    Random m_dice;
};

} // namespace

class RandomEditsTest : public QObject {
    Q_OBJECT

private slots:
    void undoToTheIdenticalFile_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 4; ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void undoToTheIdenticalFile() {
        QFETCH(int, seed);
        Driver user;
        user.openScene(
            R"("world": {"bounds": [0, 0, 288, 192]},)"
            R"("layers": [{"id": "map", "patches": [{"rows": ["####", "#~~#"]}]}],)"
            R"("objects": [{"id": "planet", "shape": "circle", "x": 150, "y": 100, "r": 50},)"
            R"({"id": "run", "shape": "circle", "x": 150, "y": 40, "r": 10, "motion": {"type": "orbit", "around": "planet"}},)"
            R"({"id": "thorn", "shape": "spike", "x": 198, "y": 100, "angle": 0, "motion": {"type": "recycle", "runner": "run"}}])");
        const std::string original = user.text();
        Monkey monkey(user, seed);
        for (int i = 0; i < 300; ++i) {
            monkey.act();
            const Result<LoadedScene> reopened = readScene(user.text());
            QVERIFY2(reopened, reopened ? "" : reopened.error().message().c_str());
            QCOMPARE(writeScene(reopened->scene), user.text());
        }
        const std::string edited = user.text();
        const int entries = user.document().history().index();
        QVERIFY(entries > 40);
        user.key(Qt::Key_Z, Qt::ControlModifier, entries);
        QCOMPARE(user.text(), original);
        QVERIFY(!user.window().isWindowModified());
        user.key(Qt::Key_Y, Qt::ControlModifier, entries);
        QCOMPARE(user.text(), edited);
    }
};

QTEST_MAIN(RandomEditsTest)
#include "random_edits_test.moc"
