#pragma once

#include "panels/inspector/inspector_rows.h"

#include <QWidget>

class QGridLayout;

namespace graze::ui {

/// The widgets for a list of rows. Each is named after its row and its part, such as "shape.x/1".
class InspectorForm : public QWidget {
    Q_OBJECT

public:
    explicit InspectorForm(std::vector<InspectorRow> rows);

    /// Whether `rows` would get the same widgets.
    [[nodiscard]] bool fits(std::span<const InspectorRow> rows) const;

    /// Takes rows that it `fits`, and shows their values.
    void showValues(std::vector<InspectorRow> rows, const Scene& scene);

    [[nodiscard]] const InspectorRow& row(std::size_t index) const { return m_rows[index]; }

    /// A widget, by its row's name and its part. It stays valid in the form of another selection.
    struct Field {
        QString row;
        std::size_t part = 0;
    };

    [[nodiscard]] std::optional<Field> focusedField() const;

    /// Null if this form has no such field.
    [[nodiscard]] QWidget* widgetOf(const Field& field) const;

signals:
    /// `stepped` is true for a change by the arrow keys, of which a series is one edit.
    void typed(std::size_t row, int part, const QString& text, bool stepped);

private:
    void addRow(std::size_t index, const Scene& scene);
    void addBoxes(std::size_t index, int parts);
    QWidget* makeBox(std::size_t index, int part, const QString& unit);
    QWidget* makeWidget(std::size_t index);

    std::vector<InspectorRow> m_rows;
    std::vector<std::vector<QWidget*>> m_widgets; ///< By row and part.
    QGridLayout* m_grid;
    int m_line = 0;
    bool m_halfFull = false; ///< The line has one check box, and room for another.
};

} // namespace graze::ui
