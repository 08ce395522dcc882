#include "importing/choice_list.h"

#include "common/glue.h"
#include "common/theme.h"
#include "importing/role_menu.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>

namespace graze::ui {
namespace {

enum Column : std::uint8_t { Name, Count, RoleName };
constexpr int selectorData = Qt::UserRole;
constexpr std::size_t mostRows = 5000;

} // namespace

ChoiceList::ChoiceList() {
    setObjectName("choices");
    setAccessibleName(tr("Roles"));
    setHeaderLabels({tr("In the file"), tr("Count"), tr("Role")});
    setUniformRowHeights(true);
    setIndentation(14);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(Name, QHeaderView::Stretch);
    header()->resizeSection(Count, 64);
    header()->resizeSection(RoleName, 128);
    connect(this, &QTreeWidget::itemClicked, this, &ChoiceList::offerRoles);
}

void ChoiceList::rebuild(std::span<const Choice> choices, bool valuesMatter) {
    clear();
    m_rows.clear();
    const std::array titles{tr("Layers"),  tr("Properties"),
                            tr("Classes"), tr("Tags and groups"),
                            tr("Names"),   valuesMatter ? tr("Values") : tr("Tile numbers"),
                            tr("Tiles"),   tr("Collision shapes")};
    std::array<QTreeWidgetItem*, titles.size()> groups{};
    for (const Choice& choice : choices) {
        QTreeWidgetItem*& group = groups[static_cast<std::size_t>(choice.kind)];
        if (group == nullptr) {
            group = new QTreeWidgetItem(this, {titles[static_cast<std::size_t>(choice.kind)]});
            group->setForeground(Name, Theme::current().muted);
            constexpr int mostOpen = 30; // rows
            group->setExpanded(choice.kind == Rule::Kind::Value
                                   ? valuesMatter
                                   : (choice.kind != Rule::Kind::Name ||
                                      std::ranges::count(choices, choice.kind, &Choice::kind) <= mostOpen));
        }
        const bool isRoot = choice.kind == Rule::Kind::Layer && choice.name == ".";
        const QString name = choice.kind == Rule::Kind::Shapes ? tr("tiles that have them")
                                                               : (isRoot ? tr("the scene's root") : toQt(choice.name));
        QTreeWidgetItem* row = m_rows.emplace_back(new QTreeWidgetItem(group, {name}));
        row->setData(Name, selectorData, toQt(choice.selector()));
        row->setToolTip(Name, plainToolTip(toQt(choice.selector())));
        row->setTextAlignment(Count, Qt::AlignRight | Qt::AlignVCenter);
    }
}

void ChoiceList::show(std::span<const Choice> choices, std::span<const std::string> rules, bool valuesMatter) {
    m_rules.assign(rules.begin(), rules.end());
    choices = choices.first(std::min(choices.size(), mostRows));
    std::vector<std::string> selectors(choices.size());
    std::ranges::transform(choices, selectors.begin(), &Choice::selector);
    if (std::exchange(m_selectors, selectors) != selectors) {
        rebuild(choices, valuesMatter);
    }
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const Choice& choice = choices[i];
        QTreeWidgetItem& row = *m_rows[i];
        QStringList roles;
        for (const Role role : choice.roles) {
            roles << toQt(keyword(role));
        }
        QFont own = font();
        own.setBold(hasRuleFor(rules, selectors[i]));
        row.setFont(RoleName, own);
        const qulonglong count = choice.cells + choice.objects;
        row.setText(Count, locale().toString(count));
        row.setToolTip(Count, tr("%1 cells, %2 objects").arg(choice.cells).arg(choice.objects));
        row.setText(RoleName, (roles.size() > 1 ? tr("mixed") : roles.value(0)) + " ▾");
        row.setToolTip(RoleName, roles.join(", "));
        row.setIcon(RoleName, swatchOf(choice.roles.size() == 1 ? choice.roles.front() : Role::None));
    }
}

void ChoiceList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space || event->key() == Qt::Key_F2) {
        offerRoles(currentItem());
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

void ChoiceList::offerRoles(QTreeWidgetItem* item) {
    if (item == nullptr || item->parent() == nullptr) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    ui::offerRoles(*menu, item->data(Name, selectorData).toString(), m_rules,
                   [this](const QString& selector, const QString& role) { emit roleChosen(selector, role); });
    menu->popup(viewport()->mapToGlobal(visualRect(indexFromItem(item, RoleName)).bottomLeft()));
}

} // namespace graze::ui
