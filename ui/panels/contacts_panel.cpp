#include "panels/contacts_panel.h"

#include "analysis/explain.h"
#include "common/theme.h"
#include "debugger/run_memory.h"
#include "debugger/wording.h"

#include <QEvent>
#include <QLabel>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollArea>
#include <QVBoxLayout>

namespace graze::ui {
namespace {

constexpr int mostListed = 200;
constexpr int mostRowsShown = 4;
constexpr int mostSteps = 40;

QString muted(const QString& html) {
    return QString("<span style='color:%1'>%2</span>").arg(Theme::current().muted.name(), html);
}

QString paragraph(const QString& html) {
    return "<p style='margin:0 0 6px 0'>" + html + "</p>";
}

/// "name value" pairs that wrap between pairs only.
QString facts(const QList<std::pair<QString, QString>>& pairs) {
    QStringList parts;
    for (const auto& [name, value] : pairs) {
        parts << muted(name) + "&nbsp;" + value.toHtmlEscaped().replace(' ', "&nbsp;");
    }
    return paragraph(parts.join(" &nbsp; "));
}

QString factsOf(const Scene& scene, const Contact& contact) {
    QList<std::pair<QString, QString>> pairs{{ContactsPanel::tr("kind"), toQt(keyword(contact.kind))},
                                             {ContactsPanel::tr("normal"), shown(contact.normal)},
                                             {ContactsPanel::tr("depth"), shown(contact.depth)}};
    if (!contact.b.isEdge()) {
        pairs.append({ContactsPanel::tr("offsets"), shown(contact.offsets())});
    }
    pairs.append({ContactsPanel::tr("at"), shown(contact.point)});
    pairs.append({ContactsPanel::tr("time"), shown(contact.time)});
    if (contact.b.isCell()) {
        pairs.append({ContactsPanel::tr("tile"), toQt(tileNameOf(scene, contact.b.glyph))});
    }
    return facts(pairs);
}

QString factsOf(const Scene& scene, const BodyFrame& body) {
    QList<std::pair<QString, QString>> pairs{
        {ContactsPanel::tr("%1 at").arg(toQt(scene.objects[body.object].id).toHtmlEscaped()), shown(body.at)},
        {ContactsPanel::tr("velocity"), shown(body.velocity)}};
    if (body.health) {
        pairs.append({ContactsPanel::tr("health"), shown(*body.health)});
    }
    return facts(pairs);
}

QString stepLine(int number, QString text, bool stressed) {
    static const QRegularExpression spaceBeforeNumber(R"((?<=[\d,=]|\bt) (?=[-\d=]|px))");
    text.replace(spaceBeforeNumber, QChar(QChar::Nbsp));
    const QString style =
        stressed ? QString("color:%1;font-weight:bold").arg(Theme::current().emphasis.name()) : QString();
    return QString("<tr><td>%1&nbsp;&nbsp;</td><td style='%2'>%3</td></tr>")
        .arg(muted(QString::number(number)), style, text.toHtmlEscaped());
}

} // namespace

ContactsPanel::ContactsPanel(Document& document, Debugger& debugger)
    : m_document(document), m_debugger(debugger), m_list(new QListWidget), m_text(new QLabel) {
    m_list->setObjectName("contacts");
    m_list->setAccessibleName(tr("Contacts"));
    m_list->setFocusPolicy(Qt::TabFocus); // A click leaves the keys with the run.
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_text->setObjectName("story");
    m_text->setTextFormat(Qt::RichText);
    m_text->setWordWrap(true);
    m_text->setAlignment(Qt::AlignTop);
    m_text->setContentsMargins(4, 2, 4, 2);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setFocusPolicy(Qt::TabFocus);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setWidget(m_text);
    scroll->viewport()->setAutoFillBackground(false);
    m_text->setAutoFillBackground(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 4, 4);
    layout->setSpacing(4);
    layout->addWidget(m_list);
    layout->addWidget(scroll, 1);

    m_pacer.setSingleShot(true);
    m_pacer.setInterval(120);
    connect(&m_pacer, &QTimer::timeout, this, &ContactsPanel::refresh);
    connect(&debugger, &Debugger::frameChanged, this, &ContactsPanel::scheduleRefresh);
    connect(&document, &Document::selectionChanged, this, &ContactsPanel::scheduleRefresh);
    connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0 && m_debugger.mode() == Debugger::Mode::Paused) {
            m_debugger.setFocus(m_list->item(row)->data(Qt::UserRole).toInt());
        }
    });
    connect(m_list, &QListWidget::itemActivated, this, [this] {
        if (const Contact* contact = m_debugger.frame() != nullptr ? chosenContact(*m_debugger.frame()) : nullptr) {
            emit zoomWanted(contact->wanted);
        }
    });
    refresh();
}

void ContactsPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        m_pacer.start();
    }
    QWidget::changeEvent(event);
}

void ContactsPanel::scheduleRefresh() {
    if (m_debugger.mode() != Debugger::Mode::Playing) {
        refresh();
    } else if (!m_pacer.isActive()) {
        m_pacer.start();
    }
}

/// The focus, else the selection's first contact, else the first of all, unless a body without any is selected.
const Contact* ContactsPanel::chosenContact(const Frame& frame) const {
    if (m_debugger.focus() != nullptr) {
        return m_debugger.focus();
    }
    const Selection& selection = m_document.selection();
    const auto found = std::ranges::find_if(frame.contacts, [&](const Contact& contact) {
        return selection.contains(contact.a) || (contact.b.isObject() && selection.contains(contact.b.index));
    });
    // A platformer's floor is there in every tick, so anything else says more.
    const auto telling = std::ranges::find_if(frame.contacts, [&](const Contact& contact) {
        return contact.a == (found != frame.contacts.end() ? found->a : frame.contacts.front().a) &&
               !isResting(frame, contact);
    });
    const bool bodySelected = !selection.objects.empty() && frame.body(selection.objects.front()) != nullptr;
    if (found != frame.contacts.end()) {
        return isResting(frame, *found) && telling != frame.contacts.end() ? &*telling : &*found;
    }
    if (bodySelected || frame.contacts.empty()) {
        return nullptr;
    }
    return telling != frame.contacts.end() ? &*telling : frame.contacts.data();
}

/// Whose steps to tell: the contact's body, else the selected body, else the first player.
std::optional<int> ContactsPanel::subject(const Frame& frame, const Contact* chosen) const {
    const std::vector<int>& selected = m_document.selection().objects;
    if (chosen != nullptr) {
        return chosen->a;
    }
    if (!selected.empty() && frame.body(selected.front()) != nullptr) {
        return selected.front();
    }
    const auto player =
        std::ranges::find_if(frame.bodies, [](const BodyFrame& body) { return body.health.has_value(); });
    return player != frame.bodies.end() ? std::optional(player->object) : std::nullopt;
}

void ContactsPanel::listContacts(const Frame& frame, const Contact* chosen) {
    const QSignalBlocker blocker(m_list);
    const int total = static_cast<int>(frame.contacts.size());
    const int chosenIndex = chosen != nullptr ? static_cast<int>(chosen - frame.contacts.data()) : -1;
    const int first = std::max(0, chosenIndex + 1 - mostListed);
    const int count = std::min(total - first, mostListed);
    while (m_list->count() > count) { // Rows are kept, so that a double click outlives its first half.
        delete m_list->takeItem(m_list->count() - 1);
    }
    for (int row = 0; row < count; ++row) {
        const Contact& contact = frame.contacts[first + row];
        QListWidgetItem* item = row < m_list->count() ? m_list->item(row) : new QListWidgetItem(m_list);
        item->setText(tr("%1  %2  %3 px%4")
                          .arg(pairOf(*frame.scene, contact), sideName(contact.side()), shown(contact.depth),
                               contact.isNew ? tr("  new") : QString()));
        item->setToolTip(plainToolTip(tr("%1\nDouble-click to zoom in on it.").arg(item->text())));
        item->setData(Qt::UserRole, first + row);
    }
    m_list->setCurrentRow(chosenIndex - first);
    m_list->setVisible(count > 0);
    m_list->setFixedHeight(std::min(count, mostRowsShown) * std::max(0, m_list->sizeHintForRow(0)) + 2);
}

QString ContactsPanel::story(const Frame& frame, int object, const Contact* chosen) const {
    const Scene& scene = *frame.scene;
    const BodyFrame& body = *frame.body(object);
    const Detail& detail = m_debugger.detailOf(object);
    QString html = "<table style='margin-bottom:6px'>";
    int number = 0;
    for (const SolverStep& step : std::ranges::equal_range(detail.steps, object, {}, &SolverStep::body)) {
        using enum SolverStep::Kind;
        const bool aboutAThing = step.kind == Hit || step.kind == Push || step.kind == Drop || step.kind == Escape;
        if (++number <= mostSteps) {
            html += stepLine(number, toQt(describe(scene, step)),
                             chosen != nullptr && aboutAThing && step.thing == chosen->b);
        }
    }
    if (chosen != nullptr && chosen->kind == ContactKind::Touch) {
        html +=
            stepLine(++number, tr("Touches %1, which does not block it.").arg(toQt(nameOf(scene, chosen->b))), true);
    }
    html += "</table>";
    if (chosen != nullptr) {
        html += factsOf(scene, *chosen);
    }
    html += factsOf(scene, body);
    for (const NearMiss& miss : std::ranges::equal_range(detail.nearMisses, object, {}, &NearMiss::body)) {
        html += paragraph(muted(
            tr("It is %1 px from %2.").arg(shown(miss.distance), toQt(nameOf(scene, miss.thing))).toHtmlEscaped()));
    }
    return html;
}

void ContactsPanel::refresh() {
    const Frame* frame = m_debugger.frame();
    if (frame == nullptr) {
        m_list->hide();
        m_text->setText(
            muted(tr("Play (F5) or step (F10) to see each tick's contacts here, and what the solver did.")));
        return;
    }
    const Contact* chosen = chosenContact(*frame);
    listContacts(*frame, chosen);
    const std::optional<int> object = subject(*frame, chosen);
    const QString none = frame->contacts.empty() ? paragraph(muted(tr("No contacts in this tick."))) : QString();
    m_text->setText(none + (object ? story(*frame, *object, chosen) : QString()));
}

} // namespace graze::ui
