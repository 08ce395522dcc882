#include "common/field_problem.h"

#include <QApplication>
#include <QLabel>
#include <QPointer>
#include <QStyle>

namespace graze::ui {
namespace {

void markAsWrong(QWidget& field, bool isWrong) {
    field.setProperty("wrong", isWrong);
    field.style()->polish(&field);
}

class FieldProblem final : public QLabel {
public:
    FieldProblem(QWidget& field, const QString& text) : QLabel(field.window()), m_field(&field) {
        setObjectName("fieldProblem");
        setProperty("role", "problem");
        setTextFormat(Qt::PlainText);
        setWordWrap(true);
        setText(text);
        markAsWrong(field, true);
        place();
        show();
        qApp->installEventFilter(this);
    }

    void retire() {
        if (m_field != nullptr) {
            markAsWrong(*std::exchange(m_field, nullptr), false);
        }
        qApp->removeEventFilter(this);
        setObjectName({});
        hide();
        deleteLater();
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        const QEvent::Type type = event->type();
        // The Enter that brought this up is still on its way through the field's parents.
        const bool isActOfUser =
            (type == QEvent::KeyPress && watched == QApplication::focusWidget()) ||
            (watched->isWindowType() && (type == QEvent::MouseButtonPress || type == QEvent::Wheel));
        const bool isOnThis = type == QEvent::MouseButtonPress && underMouse();
        const bool hasLostItsField =
            (watched == m_field && type == QEvent::Hide) || (watched == parentWidget() && type == QEvent::Resize);
        if ((isActOfUser && !isOnThis) || hasLostItsField) {
            retire();
        }
        return false;
    }

private:
    /// Under the field and flush with its right, or over it where the window ends.
    void place() {
        constexpr int gap = 3;
        const QRect room = parentWidget()->rect().adjusted(gap, gap, -gap, -gap);
        const QRect field(m_field->mapTo(parentWidget(), QPoint()), m_field->size());
        ensurePolished();
        const int wide = std::min(264, room.width());
        const QSize size(wide, heightForWidth(wide));
        const bool fitsBelow = field.bottom() + gap + size.height() <= room.bottom();
        setGeometry(
            {QPoint(std::clamp(field.right() - wide + 1, room.left(), std::max(room.left(), room.right() - wide)),
                    fitsBelow ? field.bottom() + gap : field.top() - gap - size.height()),
             size});
    }

    QPointer<QWidget> m_field;
};

} // namespace

void showProblemAt(QWidget& field, const QString& text) {
    if (auto* old = field.window()->findChild<QLabel*>("fieldProblem")) {
        static_cast<FieldProblem*>(old)->retire();
    }
    new FieldProblem(field, text);
}

} // namespace graze::ui
