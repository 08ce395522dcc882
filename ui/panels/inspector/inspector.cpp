#include "panels/inspector/inspector.h"

#include "common/field_problem.h"
#include "common/waiting.h"
#include "common/widgets.h"
#include "formats/picture/picture_tile.h"
#include "model/frame.h"
#include "model/validate.h"
#include "panels/inspector/tile_shape_editor.h"

#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace graze::ui {
namespace {

/// What is amiss with a name that was typed into that field. The name stays, since its thing may be yet to come.
std::optional<Problem> looseEndOf(const Document& document, const QString& field) {
    const std::string place =
        QString("objects[%1].%2").arg(document.selection().objects.front()).arg(field.section('.', 1)).toStdString();
    const std::vector<Problem> ends = findLooseEnds(document.scene());
    const auto own = std::ranges::find(ends, place, &Problem::place);
    return own != ends.end() ? std::optional(*own) : std::nullopt;
}

} // namespace

Inspector::Inspector(Document& document)
    : m_document(document), m_tileShape(makeTileShape()), m_scroll(new QScrollArea) {
    m_scroll->setWidgetResizable(true);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 2);
    layout->setSpacing(0);
    layout->addWidget(m_tileShape);
    layout->addWidget(m_scroll, 1);

    connect(&document, &Document::sceneChanged, this, [this] {
        constexpr std::size_t mostFollowed = 50; // objects; more would slow a drag, and are read when it ends
        if (!m_document.hasGesture() || m_document.selection().objects.size() <= mostFollowed) {
            refresh();
        }
    });
    connect(&document, &Document::interrupted, this, [this] {
        if (m_document.selection().objects.size() > 1) {
            refresh();
        }
    });
    connect(&document, &Document::selectionChanged, this, &Inspector::refresh);
    refresh();
}

QWidget* Inspector::makeTileShape() {
    auto* editor = new TileShapeEditor(m_document);
    connect(editor, &TileShapeEditor::refused, this,
            [editor](const QString& cause) { showProblemAt(*editor, capitalised(cause)); });
    QLabel* hint = plainLabel(tr("Drag the points. A small one adds a point; right-click removes."), "muted");
    hint->setWordWrap(true);
    auto* side = new QVBoxLayout;
    side->setContentsMargins(0, 8, 8, 8);
    side->setSpacing(4);
    side->addWidget(hint, 1);
    for (const auto& [text, act] : {std::pair(tr("Add a polygon"), &TileShapeEditor::addPolygon),
                                    std::pair(tr("Whole cell"), &TileShapeEditor::fillCell)}) {
        auto* button = new QPushButton(text);
        button->setObjectName(text);
        connect(button, &QPushButton::clicked, editor, act);
        side->addWidget(button);
    }
    auto* box = new QWidget;
    auto* row = new QHBoxLayout(box);
    row->setContentsMargins(2, 2, 0, 0);
    row->addWidget(editor);
    row->addLayout(side, 1);
    return box;
}

/// What was `refused` stays in its box for as long as the user does, to be put right.
void Inspector::showProblem(const InspectorForm::Field& field, const QString& cause,
                            const std::optional<QString>& refused) {
    QWidget* widget = m_form->widgetOf(field);
    if (auto* box = qobject_cast<QLineEdit*>(widget); box != nullptr && refused && box->hasFocus()) {
        box->setText(*refused);
        box->setModified(true);
    }
    if (widget != nullptr) {
        m_scroll->ensureWidgetVisible(widget, 0, 4);
    }
    showProblemAt(widget != nullptr ? *widget : *m_scroll, cause);
}

void Inspector::editId() {
    if (auto* id = qobject_cast<QLineEdit*>(m_form->widgetOf({"id"}))) {
        id->setFocus();
        id->selectAll();
    }
}

void Inspector::setReadOnly(bool readOnly) {
    m_scroll->viewport()->setEnabled(!readOnly);
}

QString Inspector::title() const {
    const Selection& selection = m_document.selection();
    const Scene& scene = m_document.scene();
    if (selection.objects.size() > 1) {
        return tr("Inspector: %1 objects").arg(selection.objects.size());
    }
    if (isPictureGlyph(selection.tileType)) { // Its letter says nothing, and few fonts have it.
        return tr("Inspector: %1").arg(toQt(tileNameOf(scene, selection.tileType)));
    }
    if (selection.tileType != emptyGlyph) {
        return tr("Inspector: tile type %1 (%2)")
            .arg(toQt(tileNameOf(scene, selection.tileType)), toQt(toUtf8(selection.tileType)));
    }
    if (selection.empty()) {
        return tr("Inspector: the world");
    }
    return tr("Inspector: %1")
        .arg(m_document.readable(toQt(selection.layer >= 0 ? scene.layers[selection.layer].id
                                                           : scene.objects[selection.objects.front()].id)));
}

/// The old form may still be sending the signal that led here, so it is disconnected now and deleted later.
void Inspector::replaceForm(InspectorForm* form) {
    std::optional<InspectorForm::Field> focused;
    if (m_form != nullptr) {
        focused = m_form->focusedField();
        m_form->disconnect(this);
        m_scroll->takeWidget()->deleteLater();
    }
    m_form = form;
    m_scroll->setWidget(form);
    form->setAutoFillBackground(false);
    connect(form, &InspectorForm::typed, this, &Inspector::apply);
    if (QWidget* successor = focused ? form->widgetOf(*focused) : nullptr) {
        successor->setFocus();
    }
}

void Inspector::refresh() {
    std::vector<InspectorRow> rows = inspectorRows(m_document);
    m_tileShape->setVisible(m_document.selection().tileType != emptyGlyph);
    InspectorForm* form = m_form != nullptr && m_form->fits(rows) ? m_form : new InspectorForm(rows);
    form->showValues(std::move(rows), m_document.scene());
    if (form != m_form) {
        replaceForm(form);
    }
    emit titleChanged(title());
}

void Inspector::apply(std::size_t row, int part, const QString& text, bool stepped) {
    const InspectorRow own = m_form->row(row);
    const QString name = tr("Change %1").arg(own.caption.label.toLower());
    const auto changed =
        waitFor(name, [write = own.write, scene = m_document.scene(), part, text](const Progress&) mutable {
            return write(scene, part, text).map([&] { return std::move(scene); });
        });
    std::optional<Problem> problem;
    if (changed) {
        problem = *changed ? m_document.edit(
                                 name, [&](Draft& draft) { draft.scene = **changed; }, stepped)
                           : changed->error();
    }
    refresh();
    const bool isKept = !problem;
    if (!problem && (own.name == "object.leads_to" || own.name == "object.needs")) {
        problem = looseEndOf(m_document, own.name);
    }
    if (problem) {
        showProblem({own.name, static_cast<std::size_t>(part)}, capitalised(toQt(problem->cause)),
                    isKept ? std::nullopt : std::optional(text));
    } else if (!stepped) {
        emit applied();
    }
}

} // namespace graze::ui
