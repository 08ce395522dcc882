#include "panels/inspector/inspector_form.h"

#include "common/theme.h"
#include "common/widgets.h"
#include "geometry/assert.h"

#include <QAction>
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QTimer>

namespace graze::ui {
namespace {

using Kind = InspectorRow::Kind;

/// A line edit with its unit at the right. Esc takes back what was typed; Up and Down step a number.
class ValueBox final : public QLineEdit {
public:
    ValueBox(QString unit, std::function<void(const QString&)> step)
        : m_unit(std::move(unit)), m_step(std::move(step)) {
        setMaxLength(std::numeric_limits<int>::max());
        setMinimumWidth(36);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setAcceptDrops(false); // Dropped files are for the window.
        setTextMargins(0, 0, m_unit.isEmpty() ? 0 : fontMetrics().horizontalAdvance(m_unit) + 2, 0);
    }

    void showValue(const QString& value) {
        m_value = value;
        if (text() != value) {
            setText(value);
            setCursorPosition(0);
        }
        setModified(false);
    }

protected:
    bool event(QEvent* event) override {
        // With nothing typed to take back, undo and redo belong to the scene.
        if (const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
            key != nullptr && !isModified() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) {
            event->ignore();
            return true;
        }
        return QLineEdit::event(event);
    }

    void keyPressEvent(QKeyEvent* event) override {
        const std::optional<double> number = parseNumber(text().toStdString());
        if (event->key() == Qt::Key_Escape) {
            showValue(m_value);
        } else if (m_step && number && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)) {
            const double step =
                (event->key() == Qt::Key_Up ? 1 : -1) * (event->modifiers() & Qt::ShiftModifier ? 0.1 : 1);
            m_step(toQt(numberText(std::round((*number + step) * 1e9) / 1e9)));
        } else {
            QLineEdit::keyPressEvent(event);
        }
    }

    /// A click on a number is to type another, as a rule.
    void focusInEvent(QFocusEvent* event) override {
        QLineEdit::focusInEvent(event);
        if (m_step && event->reason() == Qt::MouseFocusReason) {
            QTimer::singleShot(0, this, &QLineEdit::selectAll); // After the click, which would place the cursor.
        }
    }

    void paintEvent(QPaintEvent* event) override {
        QLineEdit::paintEvent(event);
        QPainter painter(this);
        painter.setPen(Theme::current().muted);
        painter.drawText(rect().adjusted(0, 0, -6, 0), Qt::AlignRight | Qt::AlignVCenter, m_unit);
    }

private:
    QString m_unit;
    QString m_value;
    std::function<void(const QString&)> m_step;
};

/// Scrolling the form must not change what the wheel passes over.
class ChoiceBox final : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QIcon swatch(const QString& text) {
    const QColor color = QColor::fromString(text);
    if (!color.isValid()) {
        return icon("fill");
    }
    QPixmap patch(14, 14);
    patch.fill(color);
    return patch;
}

} // namespace

InspectorForm::InspectorForm(std::vector<InspectorRow> rows) : m_rows(std::move(rows)), m_grid(new QGridLayout(this)) {
    setObjectName("form");
    m_grid->setContentsMargins(10, 6, 8, 8);
    m_grid->setVerticalSpacing(4);
    m_grid->setHorizontalSpacing(4);
    m_grid->setColumnMinimumWidth(0, 88);
    m_grid->setColumnStretch(1, 1);
    m_grid->setColumnStretch(2, 1);
}

bool InspectorForm::fits(std::span<const InspectorRow> rows) const {
    return std::ranges::equal(rows, m_rows, [](const InspectorRow& a, const InspectorRow& b) {
        return a.name == b.name && a.choices == b.choices && a.units == b.units;
    });
}

std::optional<InspectorForm::Field> InspectorForm::focusedField() const {
    for (std::size_t index = 0; index < m_widgets.size(); ++index) {
        const std::vector<QWidget*>& widgets = m_widgets[index];
        if (const auto found = std::ranges::find_if(widgets, &QWidget::hasFocus); found != widgets.end()) {
            return Field{m_rows[index].name, static_cast<std::size_t>(found - widgets.begin())};
        }
    }
    return std::nullopt;
}

QWidget* InspectorForm::widgetOf(const Field& field) const {
    for (std::size_t index = 0; index < m_widgets.size(); ++index) {
        if (m_rows[index].name == field.row && field.part < m_widgets[index].size()) {
            return m_widgets[index][field.part];
        }
    }
    return nullptr;
}

QWidget* InspectorForm::makeBox(std::size_t index, int part, const QString& unit) {
    const InspectorRow& row = m_rows[index];
    std::function<void(const QString&)> step;
    if (row.kind == Kind::Number) {
        step = [=, this](const QString& text) { emit typed(index, part, text, true); };
    }
    auto* box = new ValueBox(unit, step);
    box->setReadOnly(row.kind == Kind::Measure);
    connect(box, &QLineEdit::editingFinished, this, [=, this] {
        if (box->isModified()) {
            box->setModified(false);
            emit typed(index, part, box->text(), false);
        }
    });
    if (row.kind == Kind::Color) {
        connect(box->addAction(QIcon(), QLineEdit::TrailingPosition), &QAction::triggered, this, [=, this] {
            if (const QColor color = QColorDialog::getColor(QColor::fromString(box->text()), window());
                color.isValid()) {
                emit typed(index, part, color.name(), false);
            }
        });
    }
    return box;
}

QWidget* InspectorForm::makeWidget(std::size_t index) {
    const InspectorRow& row = m_rows[index];
    if (row.kind == Kind::Check) {
        auto* check = new QCheckBox(row.caption.label);
        connect(check, &QCheckBox::clicked, this,
                [=, this](bool on) { emit typed(index, 0, on ? "true" : "false", false); });
        return check;
    }
    auto* choice = new ChoiceBox;
    choice->setFocusPolicy(Qt::StrongFocus);
    choice->setPlaceholderText(tr("mixed"));
    choice->addItems(row.choices);
    connect(choice, &QComboBox::textActivated, this,
            [=, this](const QString& text) { emit typed(index, 0, text, false); });
    return choice;
}

/// Two to a line. A long unit would leave no room for the number, so it goes under them.
void InspectorForm::addBoxes(std::size_t index, int parts) {
    const QStringList& units = m_rows[index].units;
    const QString unit = units.value(0);
    const bool unitFits = parts == 1 || units.size() > 1 || unit.size() <= 2;
    for (int part = 0; part < parts; ++part) {
        const QString shared = unitFits && (parts == 1 || part % 2 == 1) ? unit : QString();
        QWidget* box = m_widgets[index].emplace_back(makeBox(index, part, units.size() > 1 ? units[part] : shared));
        m_grid->addWidget(box, m_line + part / 2, 1 + part % 2, 1, parts == 1 ? 2 : 1);
    }
    m_line += (parts + 1) / 2;
    if (!unitFits) {
        m_grid->addWidget(plainLabel(unit, "muted"), m_line++, 1, 1, 2, Qt::AlignRight);
    }
}

void InspectorForm::addRow(std::size_t index, const Scene& scene) {
    const InspectorRow& row = m_rows[index];
    std::vector<QWidget*>& widgets = m_widgets.emplace_back();
    const bool pairsUp = std::exchange(m_halfFull, false) && row.kind == Kind::Check;
    if (row.kind == Kind::Heading) {
        m_grid->addWidget(plainLabel(row.caption.label, "heading"), m_line++, 0, 1, 3);
    } else if (row.kind == Kind::Entry) {
        m_grid->addWidget(widgets.emplace_back(makeBox(index, 0, {})), m_line, 0);
        m_grid->addWidget(widgets.emplace_back(makeBox(index, 1, {})), m_line++, 1, 1, 2);
    } else if (row.kind == Kind::Check) {
        m_halfFull = !pairsUp && index + 1 < m_rows.size() && m_rows[index + 1].kind == Kind::Check;
        m_grid->addWidget(widgets.emplace_back(makeWidget(index)), m_line, m_halfFull ? 0 : 1, 1, m_halfFull ? 1 : 2);
        m_line += m_halfFull ? 0 : 1;
    } else {
        QLabel* label = plainLabel(row.caption.label, "muted");
        label->setToolTip(row.caption.tip);
        m_grid->addWidget(label, m_line, 0);
        if (row.kind == Kind::Choice) {
            m_grid->addWidget(widgets.emplace_back(makeWidget(index)), m_line++, 1, 1, 2);
        } else {
            addBoxes(index, static_cast<int>(row.read(scene).size()));
        }
    }
    for (std::size_t part = 0; part < widgets.size(); ++part) {
        widgets[part]->setObjectName(QString("%1/%2").arg(row.name).arg(part));
        widgets[part]->setAccessibleName(row.caption.label);
        widgets[part]->setToolTip(row.caption.tip);
    }
}

void InspectorForm::showValues(std::vector<InspectorRow> rows, const Scene& scene) {
    GRAZE_ASSERT(fits(rows));
    m_rows = std::move(rows);
    if (m_widgets.empty()) {
        for (std::size_t index = 0; index < m_rows.size(); ++index) {
            addRow(index, scene);
        }
        m_grid->setRowStretch(m_line, 1);
    }
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const QStringList parts = m_rows[index].read ? m_rows[index].read(scene) : QStringList();
        for (int part = 0; part < parts.size(); ++part) {
            QWidget* widget = m_widgets[index][part];
            const bool mixed = parts[part] == InspectorRow::mixed();
            if (auto* check = qobject_cast<QCheckBox*>(widget)) {
                check->setCheckState(parts[part] == "true" ? Qt::Checked
                                                           : (mixed ? Qt::PartiallyChecked : Qt::Unchecked));
                check->setTristate(mixed);
            } else if (auto* choice = qobject_cast<QComboBox*>(widget)) {
                choice->setCurrentIndex(choice->findText(parts[part]));
            } else {
                static_cast<ValueBox*>(widget)->showValue(mixed ? QString() : parts[part]);
                static_cast<ValueBox*>(widget)->setPlaceholderText(mixed ? tr("mixed") : m_rows[index].placeholder);
            }
            if (m_rows[index].kind == Kind::Entry) {
                static_cast<ValueBox*>(widget)->setPlaceholderText(part == 0 ? tr("new name") : QString());
                widget->setToolTip(
                    plainToolTip(parts[part].isEmpty() ? m_rows[index].caption.tip : parts[part].left(2000)));
            }
            if (m_rows[index].kind == Kind::Color) {
                widget->actions().front()->setIcon(swatch(parts[part]));
            }
        }
    }
}

} // namespace graze::ui
