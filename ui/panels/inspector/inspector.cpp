#include "panels/inspector/inspector.h"

#include "common/waiting.h"
#include "common/widgets.h"
#include "formats/picture/picture_tile.h"
#include "model/frame.h"
#include "model/validate.h"
#include "panels/inspector/inspector_form.h"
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
    : m_document(document),
      m_problem(plainLabel({}, "problem")),
      m_tileShape(makeTileShape()),
      m_scroll(new QScrollArea) {
    m_problem->setObjectName("inspectorProblem");
    m_problem->setWordWrap(true);
    m_problemTimer.setSingleShot(true);
    m_problemTimer.setInterval(10'000);
    connect(&m_problemTimer, &QTimer::timeout, m_problem, &QWidget::hide);

    m_scroll->setWidgetResizable(true);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 2);
    layout->setSpacing(0);
    layout->addWidget(m_tileShape);
    layout->addWidget(m_scroll, 1);
    layout->addWidget(m_problem); // Below, so that no field moves from under the pointer when it shows.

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
    connect(editor, &TileShapeEditor::refused, this, [this](const QString& cause) { showProblem(tr("Shape"), cause); });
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

void Inspector::showProblem(const QString& field, const QString& cause) {
    m_problem->setText(tr("%1: %2").arg(field, cause));
    m_problem->show();
    m_problemTimer.start();
    layout()->activate();
    if (QWidget* focused = m_form->focusWidget()) { // The message may have taken its room.
        m_scroll->ensureWidgetVisible(focused, 0, 4);
    }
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
    if (!problem && (own.name == "object.leads_to" || own.name == "object.needs")) {
        problem = looseEndOf(m_document, own.name);
    }
    if (problem) {
        showProblem(own.caption.label, toQt(problem->cause));
    } else if (!stepped) {
        emit applied();
    }
}

} // namespace graze::ui
