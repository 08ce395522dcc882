#include "document/document.h"

#include "model/validate.h"

namespace graze::ui {

/// Scenes share all that an edit left alone, so keeping both costs what the edit touched.
class Document::Command : public QUndoCommand {
public:
    Command(Document& document, const QString& name, Draft before, Draft after, bool merges)
        : QUndoCommand(name),
          m_document(document),
          m_before(std::move(before)),
          m_after(std::move(after)),
          m_merges(merges) {}

    void undo() override { restore(m_before); }
    void redo() override { restore(m_after); }
    [[nodiscard]] int id() const override { return m_merges ? 1 : -1; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = static_cast<const Command&>(*other);
        if (next.text() != text() || next.m_before.selection != m_after.selection) {
            return false;
        }
        m_after = next.m_after;
        setObsolete(m_after.scene == m_before.scene);
        return true;
    }

private:
    void restore(const Draft& draft) {
        m_document.m_beforeGesture.reset();
        emit m_document.interrupted();
        m_document.show(draft);
    }

    Document& m_document;
    Draft m_before;
    Draft m_after;
    bool m_merges;
};

Document::Document(QObject* parent) : QObject(parent), m_level(std::make_shared<Level>(Scene{})) {}

// A stack that is destroyed clears itself, and would tell listeners that are already gone.
Document::~Document() {
    m_history.blockSignals(true);
}

int Document::activeLayer() const {
    return scene().findLayer(m_activeLayer).value_or(scene().layers.empty() ? -1 : 0);
}

QString Document::readable(QString text) const {
    if (!text.contains('#') && !text.contains('/')) {
        return text;
    }
    return (m_names ? *m_names : m_names.emplace(scene())).in(std::move(text));
}

void Document::announce(const SceneChange& change) {
    if (change.order) {
        m_names.reset();
    }
    emit levelChanged(change);
    emit sceneChanged(change);
}

void Document::reset(Scene scene) {
    emit aboutToReset();
    const bool wasTrace = std::exchange(m_isTrace, false);
    m_beforeGesture.reset();
    emit interrupted();
    m_activeLayer.clear();
    m_selection = {};
    m_level = std::make_shared<Level>(std::move(scene));
    m_history.clear();
    announce(SceneChange::everything());
    emit selectionChanged();
    if (wasTrace) {
        emit isTraceChanged();
    }
    emit wasReset();
}

void Document::showTraceLevel(std::shared_ptr<const Level> level) {
    if (!std::exchange(m_isTrace, true)) {
        emit isTraceChanged();
    }
    if (level == m_level) {
        return;
    }
    const SceneChange change = changeBetween(scene(), level->scene());
    const Selection before = m_selection;
    std::erase_if(m_selection.objects, [&](int object) { return object >= level->scene().objects.size(); });
    m_selection = m_selection.layer < std::ssize(level->scene().layers) ? m_selection : Selection{};
    m_level = std::move(level);
    announce(change);
    if (m_selection != before) {
        emit selectionChanged();
    }
}

void Document::select(Selection selection) {
    std::ranges::sort(selection.objects);
    if (selection.layer >= 0) {
        m_activeLayer = scene().layers[selection.layer].id;
    }
    if (selection != m_selection) {
        m_selection = std::move(selection);
        emit selectionChanged();
    }
}

void Document::show(Draft draft) {
    std::ranges::sort(draft.selection.objects);
    const bool reselected = draft.selection != m_selection;
    m_selection = std::move(draft.selection);
    if (m_selection.layer >= 0) {
        m_activeLayer = draft.scene.layers[m_selection.layer].id;
    }
    if (draft.scene != scene()) {
        const SceneChange change = changeBetween(scene(), draft.scene);
        m_level = std::make_shared<Level>(std::move(draft.scene), m_level.get());
        announce(change);
    }
    if (reselected) {
        emit selectionChanged();
    }
}

std::optional<Problem> Document::record(const QString& name, Draft before, Draft after, bool merge) {
    if (after.scene == before.scene) {
        show(std::move(after));
        return std::nullopt;
    }
    std::optional<Problem> fault = m_review ? m_review(before.scene, after.scene) : std::nullopt;
    fault = fault ? fault : findFault(after.scene, before.scene);
    if (fault) {
        show(std::move(before));
        return fault;
    }
    m_history.push(new Command(*this, name, std::move(before), std::move(after), merge));
    return std::nullopt;
}

std::optional<Problem> Document::edit(const QString& name, const std::function<void(Draft&)>& change, bool merge) {
    if (m_isTrace) {
        return Problem{{}, tr("a recorded trace cannot be edited. Open its level to change that.").toStdString()};
    }
    cancelGesture();
    emit interrupted();
    Draft after = draft();
    change(after);
    return record(name, draft(), std::move(after), merge);
}

void Document::preview(Draft draft) {
    if (m_isTrace) {
        return;
    }
    if (!m_beforeGesture) {
        m_beforeGesture = this->draft();
    }
    show(std::move(draft));
}

std::optional<Problem> Document::commitGesture(const QString& name) {
    std::optional<Draft> before = std::exchange(m_beforeGesture, std::nullopt);
    return before ? record(name, std::move(*before), draft(), false) : std::nullopt;
}

void Document::cancelGesture() {
    if (std::optional<Draft> before = std::exchange(m_beforeGesture, std::nullopt)) {
        show(std::move(*before));
        emit interrupted();
    }
}

} // namespace graze::ui
