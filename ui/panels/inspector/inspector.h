#pragma once

#include "document/document.h"
#include "panels/inspector/inspector_form.h"

#include <QWidget>

class QScrollArea;

namespace graze::ui {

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
    void showProblem(const InspectorForm::Field& field, const QString& cause, const std::optional<QString>& refused);
    void refresh();
    void replaceForm(InspectorForm* form);
    void apply(std::size_t row, int part, const QString& text, bool stepped);

    Document& m_document;
    QWidget* m_tileShape;
    QScrollArea* m_scroll;
    InspectorForm* m_form = nullptr;
};

} // namespace graze::ui
