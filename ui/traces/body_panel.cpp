#include "traces/body_panel.h"

#include "analysis/placing.h"
#include "common/list_views.h"
#include "common/text.h"
#include "common/theme.h"
#include "traces/source_view.h"
#include "traces/trace_viewer.h"
#include <QFileInfo>

namespace graze::ui {
namespace {

struct Value {
    QString name;
    QString text;
    bool canBePlotted = false;
};

/// The game's own come first, since the other panels have the rest too.
std::vector<Value> valuesOf(const Frame& frame, const BodyFrame& body) {
    constexpr std::size_t mostVariables = 200;
    std::vector<Value> values;
    for (const Variable& own : body.properties ? body.properties->list : std::span<const Variable>()) {
        const bool isFraction = own.number && *own.number != std::round(*own.number);
        values.push_back({toQt(printable(own.name)), isFraction ? shown(*own.number) : toQt(printable(own.text)),
                          own.number.has_value()});
    }
    values.resize(std::min(values.size(), mostVariables));
    values.push_back({BodyPanel::tr("at"), shown(body.at)});
    if (body.wanted) {
        values.push_back({BodyPanel::tr("wanted"), shown(*body.wanted)});
    }
    values.push_back({body.derivedVelocity ? BodyPanel::tr("moved") : BodyPanel::tr("velocity"),
                      BodyPanel::tr("%1 px a tick").arg(shown(body.velocity))});
    if (body.grounded) {
        values.push_back({BodyPanel::tr("grounded"), *body.grounded ? "true" : "false"});
    }
    const Shape shape = collidingShape(frame, body.object);
    const Vec2 size = boundsOf(shape).size();
    values.push_back({toQt(keyword(shape.kind)), QString("%1 × %2").arg(shown(size.x), shown(size.y))});
    return values;
}

} // namespace

BodyPanel::BodyPanel(const Document& document, Debugger& debugger, const Explainer& explainer,
                     const TraceViewer& traces)
    : m_document(document),
      m_debugger(debugger),
      m_explainer(explainer),
      m_traces(traces),
      m_source(new SourceView),
      m_values(sentenceTable(2, 1, tr("The body's variables"))) {
    m_values->setObjectName("variables");
    m_values->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_values->setWordWrap(false);
    layOutList(*this, {m_source, m_values});
    static_cast<QVBoxLayout*>(layout())->setStretch(0, 1);
    m_pacer.setSingleShot(true);
    m_pacer.setInterval(150);
    connect(&m_pacer, &QTimer::timeout, this, &BodyPanel::refresh);
    const auto follow = [this] {
        if (m_debugger.mode() != Debugger::Mode::Playing) {
            refresh();
        } else if (m_document.isTrace() && !m_pacer.isActive()) {
            m_pacer.start();
        }
    };
    connect(&explainer, &Explainer::changed, this, follow);
    connect(&debugger.surveyor(), &Surveyor::changed, this, follow);
    connect(m_values, &QTableWidget::cellDoubleClicked, this, [this](int row) {
        if (const QTableWidgetItem* name = m_values->item(row, 0); name->data(Qt::UserRole).toBool()) {
            emit plotWanted(name->text().toStdString());
        }
    });
}

std::string BodyPanel::sourceLineOf(const Frame& frame, const BodyFrame& body) const {
    for (const Finding& finding : m_explainer.findings()) {
        if (finding.worst == frame.tick && !finding.where.empty()) {
            return finding.where;
        }
    }
    const Contact* contact = m_explainer.contact();
    const bool isOfContact = contact != nullptr && contact->a == body.object && contact->where >= 0 &&
                             (body.where < 0 || contact == m_debugger.focus());
    return std::string(frame.sourceLine(isOfContact ? contact->where : body.where));
}

/// What has changed since the tick before stands out.
void BodyPanel::showValues(const Frame& frame, const BodyFrame& body) {
    const Theme& theme = Theme::current();
    const BodyFrame* was = m_debugger.frameBefore().body(body.object);
    const std::vector<Value> values = valuesOf(frame, body);
    const std::vector<Value> earlier = was != nullptr ? valuesOf(m_debugger.frameBefore(), *was) : values;
    m_values->setRowCount(static_cast<int>(values.size()));
    for (int row = 0; const Value& value : values) {
        const auto old = std::ranges::find(earlier, value.name, &Value::name);
        const bool hasChanged = old != earlier.end() && old->text != value.text;
        setCell(*m_values, row, 0, value.name.left(40), theme.muted)->setData(Qt::UserRole, value.canBePlotted);
        const QString tip = value.text +
                            (hasChanged ? tr("\nIt was %1 in the tick before.").arg(old->text) : QString()) +
                            (value.canBePlotted ? tr("\nDouble-click to plot it.") : QString());
        setCell(*m_values, row++, 1, value.text, hasChanged ? theme.emphasis : theme.text)
            ->setToolTip(plainToolTip(tip));
    }
}

void BodyPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) { // The theme's colours are in the cells.
        QTimer::singleShot(0, this, &BodyPanel::refresh);
    }
    QWidget::changeEvent(event);
}

void BodyPanel::refresh() {
    const Frame* frame = m_document.isTrace() ? m_debugger.frame() : nullptr;
    const std::optional<int> object = frame != nullptr ? m_explainer.subject() : std::nullopt;
    const Selection& selection = m_document.selection();
    const bool isShown = object && (selection.empty() || selection.objects == std::vector{*object});
    if (isShown) {
        const BodyFrame& body = *frame->body(*object);
        m_source->showLine(toQt(printable(sourceLineOf(*frame, body))), m_traces.sourceRoot(),
                           QFileInfo(m_traces.path()).lastModified());
        showValues(*frame, body);
    }
    const QString subject = isShown ? toQt(frame->scene->objects[*object].id) : QString();
    if (std::exchange(m_subject, subject) != subject) {
        emit subjectChanged();
    }
}

} // namespace graze::ui
