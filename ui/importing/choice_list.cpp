#include "importing/choice_list.h"

#include "canvas/painting/looks.h"
#include "common/glue.h"
#include "common/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>

namespace graze::ui {
namespace {

enum Column : std::uint8_t { Name, Count, RoleName };
constexpr int selectorData = Qt::UserRole;
constexpr int hasRuleData = Qt::UserRole + 1;
constexpr std::size_t mostRows = 5000;

QIcon swatchOf(Role role) {
    QPixmap swatch(12, 12);
    const QColor color = role == Role::Player ? QColor(playerBlue) : lookOf(tileTypeFor(role)).edge;
    swatch.fill(role == Role::None ? Qt::transparent : color);
    return swatch;
}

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
    const std::array titles{tr("Layers"), tr("Properties"), tr("Classes"),
                            valuesMatter ? tr("Values") : tr("Tile numbers"), tr("Collision shapes")};
    std::array<QTreeWidgetItem*, 5> groups{};
    for (const Choice& choice : choices) {
        QTreeWidgetItem*& group = groups[static_cast<std::size_t>(choice.kind)];
        if (group == nullptr) {
            group = new QTreeWidgetItem(this, {titles[static_cast<std::size_t>(choice.kind)]});
            group->setForeground(Name, Theme::current().muted);
            group->setExpanded(choice.kind != Rule::Kind::Value || valuesMatter);
        }
        const QString name = choice.kind == Rule::Kind::Shapes ? tr("tiles that have them") : toQt(choice.name);
        QTreeWidgetItem* row = m_rows.emplace_back(new QTreeWidgetItem(group, {name}));
        row->setData(Name, selectorData, toQt(choice.selector()));
        row->setToolTip(Name, plainToolTip(toQt(choice.selector())));
        row->setTextAlignment(Count, Qt::AlignRight | Qt::AlignVCenter);
    }
}

void ChoiceList::show(std::span<const Choice> choices, std::span<const std::string> rules, bool valuesMatter) {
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
        const bool hasRule = std::ranges::any_of(
            rules, [&](const std::string& rule) { return rule.substr(0, rule.rfind('=')) == selectors[i]; });
        QFont own = font();
        own.setBold(hasRule);
        row.setFont(RoleName, own);
        row.setData(Name, hasRuleData, hasRule);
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
    const auto offer = [&](const QIcon& icon, const QString& text, const QString& role) {
        return menu->addAction(icon, text, this, [this, role, selector = item->data(Name, selectorData).toString()] {
            emit roleChosen(selector, role);
        });
    };
    using enum Role;
    for (const Role role : {Solid, OneWay, Ice, Ladder, Water, Damage, Deadly, Goal, Player, None}) {
        offer(swatchOf(role), toQt(keyword(role)), toQt(keyword(role)));
    }
    menu->addSeparator();
    offer({}, tr("As guessed"), {})->setEnabled(item->data(Name, hasRuleData).toBool());
    menu->popup(viewport()->mapToGlobal(visualRect(indexFromItem(item, RoleName)).bottomLeft()));
}

} // namespace graze::ui
