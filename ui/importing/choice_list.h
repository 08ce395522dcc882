#pragma once

#include "common/glue.h"
#include "formats/import/importer.h"

#include <QTreeWidget>

namespace graze::ui {

/// Every layer, property, class, tag, name and value of a source, each with its role, which a click changes.
class ChoiceList : public QTreeWidget {
    Q_OBJECT

public:
    ChoiceList();

    /// Those that one of `rules` names stand out. Tile numbers are many, so they start folded unless `valuesMatter`.
    void show(std::span<const Choice> choices, std::span<const std::string> rules, bool valuesMatter);

signals:
    /// An empty `role` leaves it to the guess again.
    void roleChosen(const QString& selector, const QString& role);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void rebuild(std::span<const Choice> choices, bool valuesMatter);
    void offerRoles(QTreeWidgetItem* item);

    std::vector<std::string> m_rules;
    std::vector<std::string> m_selectors;
    std::vector<QTreeWidgetItem*> m_rows;
};

} // namespace graze::ui
