#include "common/field_problem.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QLabel>
#include <QMouseEvent>
#include <QPointer>
#include <QStyle>

namespace graze::ui {
namespace {

void markAsWrong(QWidget& field, bool isWrong) {
    field.setProperty("wrong", isWrong);
    field.style()->polish(&field);
}

bool isForCopying(const QKeyEvent& key) {
    return key.key() == Qt::Key_Control || key.matches(QKeySequence::Copy);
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
    /// A drag selects its text, but a click is meant for what lies below.
    void mouseReleaseEvent(QMouseEvent* event) override {
        QLabel::mouseReleaseEvent(event);
        if (event->button() != Qt::LeftButton || hasSelectedText()) {
            return;
        }
        retire();
        QWidget* below = parentWidget()->childAt(mapToParent(event->pos()));
        if (below != nullptr && (below->focusPolicy() & Qt::ClickFocus) != 0) {
            below->setFocus(Qt::MouseFocusReason);
        }
    }

    bool eventFilter(QObject* watched, QEvent* event) override {
        const QEvent::Type type = event->type();
        // The Enter that brought this up is still on its way through the field's parents.
        const bool isActOfUser =
            (type == QEvent::KeyPress && watched == QApplication::focusWidget() &&
             !isForCopying(*static_cast<QKeyEvent*>(event))) ||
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
    [[nodiscard]] QRect areaOf(const QWidget& widget) const {
        return {widget.mapTo(parentWidget(), QPoint()), widget.size()};
    }

    /// Whether it would hide what is being typed, or a dialog's buttons.
    [[nodiscard]] bool isInTheWay(const QRect& area) const {
        const QWidget* buttons = parentWidget()->findChild<QDialogButtonBox*>({}, Qt::FindDirectChildrenOnly);
        const QWidget* focus = parentWidget()->focusWidget();
        const bool isTypedIn = focus != nullptr && focus->testAttribute(Qt::WA_InputMethodEnabled);
        return (buttons != nullptr && areaOf(*buttons).intersects(area)) ||
               (isTypedIn && areaOf(*focus).intersects(area));
    }

    /// Under the field and flush with its right; else over it, beside it, or at the top of a small dialog.
    void place() {
        constexpr int gap = 3;
        const QRect room = parentWidget()->rect().adjusted(gap, gap, -gap, -gap);
        const QRect field = areaOf(*m_field);
        ensurePolished();
        const int wide = std::min(264, room.width());
        const QSize size(wide, heightForWidth(wide));
        const int left = std::clamp(field.right() - wide + 1, room.left(), std::max(room.left(), room.right() - wide));
        const QRect below({left, field.bottom() + gap}, size);
        const QRect above({left, field.top() - gap - size.height()}, size);
        const QRect beside(field.topRight() + QPoint(gap, 0), size);
        for (const QRect& area : {below, above, beside, QRect({left, room.top()}, size)}) {
            if (room.contains(area) && !isInTheWay(area)) {
                setGeometry(area);
                return;
            }
        }
        setGeometry(below.bottom() <= room.bottom() ? below : above);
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
