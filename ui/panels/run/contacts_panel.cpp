#include "panels/run/contacts_panel.h"

#include "analysis/explain.h"
#include "analysis/sentences.h"
#include "common/theme.h"
#include "debugger/wording.h"
#include "panels/run/why_box.h"

#include <QEvent>
#include <QLabel>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollArea>
#include <QScrollBar>
#include <QVBoxLayout>

namespace graze::ui {
namespace {

constexpr int pace = 120;      // ms
constexpr int slowPace = 1500; // ms; listing the steps simulates the tick again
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
    if (!contact.hasNormal()) {
        return facts({{ContactsPanel::tr("kind"), toQt(keyword(contact.kind))}});
    }
    QList<std::pair<QString, QString>> pairs{{ContactsPanel::tr("kind"), toQt(keyword(contact.kind))},
                                             {ContactsPanel::tr("normal"), shown(contact.normal)},
                                             {ContactsPanel::tr("depth"), shown(contact.depth)}};
    if (!contact.b.isEdge()) {
        pairs.append({ContactsPanel::tr("offsets"), shown(contact.offsets())});
    }
    pairs.append({ContactsPanel::tr("at"), shown(contact.point)});
    pairs.append({ContactsPanel::tr("time"), shown(contact.time)});
    if (contact.b.isCell() && contact.b.glyph != emptyGlyph) {
        pairs.append({ContactsPanel::tr("tile"), toQt(tileNameOf(scene, contact.b.glyph))});
    }
    return facts(pairs);
}

QString factsOf(const Scene& scene, const BodyFrame& body) {
    QList<std::pair<QString, QString>> pairs{
        {ContactsPanel::tr("%1 at").arg(toQt(scene.objects[body.object].id).toHtmlEscaped()), shown(body.at)},
        {body.derivedVelocity ? ContactsPanel::tr("moved") : ContactsPanel::tr("velocity"), shown(body.velocity)}};
    if (body.health) {
        pairs.append({ContactsPanel::tr("health"), shown(*body.health)});
    }
    return facts(pairs);
}

/// A link to that step.
QString stepLine(int index, const QString& number, QString text, bool stressed, bool quiet) {
    static const QRegularExpression spaceBeforeNumber(R"((?<=[\d,=]|\bt) (?=[-\d=]|px))");
    text.replace(spaceBeforeNumber, QChar(QChar::Nbsp));
    const Theme& theme = Theme::current();
    const QString color = (stressed ? theme.emphasis : (quiet ? theme.muted : theme.text)).name();
    const int indent =
        QFontMetrics(QFont()).horizontalAdvance(number + "  "); // A table's cells would be copied as one line.
    return QString("<p style='margin:0 0 2px %1px;text-indent:-%1px'>%2&nbsp;&nbsp;<a href='%3' "
                   "style='text-decoration:none;color:%4;font-weight:%5'>%6</a></p>")
        .arg(QString::number(indent), muted(number), QString::number(index), color, stressed ? "bold" : "normal",
             text.toHtmlEscaped());
}

/// Whose numbers they are, where that is not the game's.
QString originOf(const Contact& contact) {
    if (contact.derived) {
        return paragraph(
            muted(ContactsPanel::tr("The game reported no contact. Graze worked this one out from the shapes.")));
    }
    return contact.derivedNormal && contact.hasNormal()
               ? paragraph(
                     muted(ContactsPanel::tr("The game gave no normal. Graze worked out the side and the numbers.")))
               : QString();
}

} // namespace

ContactsPanel::ContactsPanel(Document& document, Debugger& debugger, Explainer& explainer)
    : m_debugger(debugger),
      m_explainer(explainer),
      m_why(new WhyBox(document, explainer)),
      m_scroll(new QScrollArea),
      m_list(new QListWidget),
      m_text(new QLabel) {
    m_list->setObjectName("contacts");
    m_list->setAccessibleName(tr("Contacts"));
    m_list->setFocusPolicy(Qt::TabFocus); // A click must not take the game's keys from the canvas.
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setTextElideMode(Qt::ElideRight);
    m_text->setObjectName("story");
    m_text->setTextFormat(Qt::RichText);
    m_text->setWordWrap(true);
    m_text->setAlignment(Qt::AlignTop);
    m_text->setContentsMargins(4, 2, 4, 2);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* page = new QWidget;
    page->setObjectName("form");
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_why);
    column->addWidget(m_text, 1);
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::TabFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setWidget(page);
    m_scroll->viewport()->setAutoFillBackground(false);
    m_text->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 4, 4);
    layout->setSpacing(4);
    layout->addWidget(m_list);
    layout->addWidget(m_scroll, 1);

    m_pacer.setSingleShot(true);
    m_pacer.setInterval(pace);
    connect(&m_pacer, &QTimer::timeout, this, &ContactsPanel::refresh);
    connect(&explainer, &Explainer::changed, this, &ContactsPanel::scheduleRefresh);
    connect(
        m_text, &QLabel::linkActivated, this, [this](const QString& link) { m_explainer.enterAt(link.toInt()); },
        Qt::QueuedConnection);
    connect(&debugger.surveyor(), &Surveyor::changed, this, &ContactsPanel::scheduleRefresh);
    connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0 && m_debugger.mode() == Debugger::Mode::Paused) {
            m_debugger.setFocus(m_list->item(row)->data(Qt::UserRole).toInt());
        }
    });
    connect(m_list, &QListWidget::itemActivated, this, [this] {
        if (const Contact* contact = m_explainer.contact()) {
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
        m_pacer.start(m_debugger.isFallingBehind() ? slowPace : pace);
    }
}

void ContactsPanel::listContacts(const Frame& frame, const Contact* chosen) {
    const QSignalBlocker blocker(m_list);
    const std::optional<int> studied = m_explainer.studiedBody();
    const std::span<const Contact> listed = studied ? frame.contactsOf(*studied) : frame.contacts;
    const int least = listed.empty() ? 0 : static_cast<int>(listed.data() - frame.contacts.data());
    const int total = least + static_cast<int>(listed.size());
    const int chosenIndex = chosen != nullptr ? static_cast<int>(chosen - frame.contacts.data()) : -1;
    const int first = std::max(least, chosenIndex + 1 - mostListed);
    const int count = std::min(total - first, mostListed);
    while (m_list->count() > count) { // Rows are reused, or a refresh would break a double click.
        delete m_list->takeItem(m_list->count() - 1);
    }
    for (int row = 0; row < count; ++row) {
        const Contact& contact = frame.contacts[first + row];
        QListWidgetItem* item = row < m_list->count() ? m_list->item(row) : new QListWidgetItem(m_list);
        const QString numbers =
            contact.hasNormal() ? tr("  %1  %2 px").arg(sideName(contact.side()), shown(contact.depth)) : QString();
        item->setText(m_debugger.document().readable(pairOf(*frame.scene, contact)) + numbers +
                      (contact.isNew ? tr("  new") : QString()) + (contact.derived ? tr("  (Graze's)") : QString()));
        item->setToolTip(plainToolTip(tr("%1\nDouble-click to zoom in on it.").arg(item->text())));
        item->setData(Qt::UserRole, first + row);
    }
    m_list->setCurrentRow(chosenIndex - first);
    m_list->setVisible(count > 0 && !m_explainer.isInside());
    m_list->setFixedHeight(std::min(count, mostRowsShown) * std::max(0, m_list->sizeHintForRow(0)) + 2);
}

/// The solver's overlap tests are listed only after stepping into the tick, and then from a little before the current
/// step.
QString ContactsPanel::stepsOf(int object, const Contact* chosen) const {
    const bool inside = m_explainer.isInside();
    const std::span<const SolverStep> steps = m_debugger.detailOf(object).stepsOf(object);
    const int stepsBefore = std::max(2, height() / (6 * fontMetrics().height())); // They fill about half the panel.
    QString rows;
    int listed = 0;
    for (int i = inside ? std::max(0, m_explainer.stepIndex() - stepsBefore) : 0; i < std::ssize(steps); ++i) {
        const SolverStep& step = steps[i];
        const bool made =
            chosen != nullptr && step.hasThing() && step.thing == chosen->b && step.kind != SolverStep::Kind::Walk;
        const bool leadsTests = step.isTest() && !step.hasThing() && step.amount > 0;
        if ((inside || !step.isTest() || leadsTests) && ++listed <= mostSteps) {
            rows += stepLine(i, inside ? QString::number(i + 1) : QString("•"),
                             toQt(describe(*m_debugger.frame()->scene, steps, static_cast<std::size_t>(i))),
                             inside ? i == m_explainer.stepIndex() : made,
                             inside ? i > m_explainer.stepIndex() : leadsTests);
        }
    }
    return rows.isEmpty() ? rows : rows + "<p style='margin:0;font-size:3px'>&nbsp;</p>";
}

QString ContactsPanel::story(const Frame& frame, int object, const Contact* chosen) const {
    const Scene& scene = *frame.scene;
    const BodyFrame& body = *frame.body(object);
    QString html = stepsOf(object, chosen);
    const Detail& detail = m_debugger.detailOf(object);
    for (const Event& event : frame.events) {
        html += event.a == object ? paragraph(toQt(sentenceOf(scene, event)).toHtmlEscaped() + '.') : QString();
    }
    if (chosen != nullptr) {
        html += originOf(*chosen) + factsOf(scene, *chosen);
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
    m_why->refresh();
    if (frame == nullptr) {
        m_list->hide();
        m_text->setText(
            muted(tr("Play (F5) or step (F10) to see each tick's contacts here, and what the solver did.")));
        return;
    }
    const Contact* chosen = m_explainer.contact();
    listContacts(*frame, chosen);
    const std::optional<int> object = m_explainer.subject();
    const QString none = frame->contacts.empty() ? paragraph(muted(tr("No contacts in this tick."))) : QString();
    QString found;
    const std::vector<Finding> findings = m_explainer.findings();
    for (const Finding& finding :
         m_explainer.isInside() ? std::span<const Finding>()
                                : std::span(findings).first(std::min<std::size_t>(findings.size(), mostRowsShown))) {
        found += paragraph(
            QString("<b style='color:%1'>%2</b> %3")
                .arg(colorOf(finding).name(), toQt(keyword(finding.kind)), toQt(finding.text).toHtmlEscaped()));
    }
    m_text->setText(m_debugger.document().readable(
        found + none +
        (object ? story(*frame, *object, chosen != nullptr && chosen->a == *object ? chosen : nullptr) : QString())));
    if (m_explainer.isInside()) {
        m_scroll->verticalScrollBar()->setValue(0);
    }
}

} // namespace graze::ui
