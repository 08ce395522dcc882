#include "panels/inspector.h"

#include "common/widgets.h"
#include "panels/inspector_form.h"

#include <QScrollArea>
#include <QVBoxLayout>

namespace graze::ui {

Inspector::Inspector(Document& document)
    : m_document(document),
      m_problem(plainLabel({}, "problem")),
      m_note(plainLabel({}, "muted")),
      m_scroll(new QScrollArea) {
    m_problem->setObjectName("inspectorProblem");
    m_problem->setWordWrap(true);
    m_note->setWordWrap(true);
    m_note->setMargin(10);
    m_scroll->setWidgetResizable(true);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 2);
    layout->setSpacing(0);
    layout->addWidget(m_note);
    layout->addWidget(m_scroll, 1);
    layout->addWidget(m_problem); // Below, so that no field moves from under the pointer when it shows.

    connect(&document, &Document::sceneChanged, this, &Inspector::refresh);
    connect(&document, &Document::selectionChanged, this, &Inspector::refresh);
    refresh();
}

QString Inspector::title() const {
    const Selection& selection = m_document.selection();
    const Scene& scene = m_document.scene();
    if (selection.objects.size() > 1) {
        return tr("Inspector: %1 objects").arg(selection.objects.size());
    }
    if (selection.empty()) {
        return tr("Inspector: the world");
    }
    return tr("Inspector: %1")
        .arg(toQt(selection.layer >= 0 ? scene.layers[selection.layer].id
                                       : scene.objects[selection.objects.front()].id));
}

/// The old form may be in the middle of the signal that led here, so it goes later, and silently.
void Inspector::replaceForm(InspectorForm* form) {
    QString focused;
    if (m_form != nullptr) {
        focused = m_form->focusWidget() != nullptr && m_form->focusWidget()->hasFocus()
                      ? m_form->focusWidget()->objectName()
                      : "";
        m_form->disconnect(this);
        m_scroll->takeWidget()->deleteLater();
    }
    m_form = form;
    m_scroll->setWidget(form);
    form->setAutoFillBackground(false);
    connect(form, &InspectorForm::typed, this, &Inspector::apply);
    if (QWidget* successor = focused.isEmpty() ? nullptr : form->findChild<QWidget*>(focused)) {
        successor->setFocus();
    }
}

void Inspector::refresh() {
    std::vector<InspectorRow> rows = inspectorRows(m_document.scene(), m_document.selection());
    m_note->setText(tr("Drag, nudge, duplicate or delete them together. Select one to see its fields."));
    m_note->setVisible(rows.empty());
    m_problem->hide();
    InspectorForm* form = m_form != nullptr && m_form->fits(rows) ? m_form : new InspectorForm(rows);
    form->showValues(std::move(rows), m_document.scene());
    if (form != m_form) {
        replaceForm(form);
    }
    emit titleChanged(title());
}

void Inspector::apply(std::size_t row, int part, const QString& text, bool stepped) {
    const InspectorRow own = m_form->row(row);
    Scene scene = m_document.scene();
    const Result<void> written = own.write(scene, part, text);
    const std::optional<Problem> problem = written ? m_document.edit(
                                                         tr("Change %1").arg(own.caption.label.toLower()),
                                                         [&](Draft& draft) { draft.scene = scene; }, stepped)
                                                   : written.error();
    refresh();
    if (problem) {
        m_problem->setText(tr("%1: %2").arg(own.caption.label, toQt(problem->cause)));
        m_problem->show();
    }
}

} // namespace graze::ui
