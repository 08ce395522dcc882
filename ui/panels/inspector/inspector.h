#pragma once

#include "document/document.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QScrollArea;

namespace graze::ui {

class InspectorForm;

/// Every field of the selection or, with nothing selected, of the world.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Document& document);

    /// Such as "Inspector: hero".
    [[nodiscard]] QString title() const;

    /// Gets ready to type over the selection's id.
    void editId();

    /// Greys the fields out, but leaves them to scroll.
    void setReadOnly(bool readOnly);

signals:
    /// A value was entered, and taken.
    void applied();
    void titleChanged(const QString& title);

private:
    QWidget* makeTileShape();
    void showProblem(const QString& field, const QString& cause);
    void refresh();
    void replaceForm(InspectorForm* form);
    void apply(std::size_t row, int part, const QString& text, bool stepped);

    Document& m_document;
    QLabel* m_problem;
    QWidget* m_tileShape;
    QScrollArea* m_scroll;
    QTimer m_problemTimer;
    InspectorForm* m_form = nullptr;
};

} // namespace graze::ui
