#pragma once

#include "debugger/explainer.h"

#include <QWidget>

class QTableWidget;

namespace graze::ui {

class SourceView;
class TraceViewer;

/// What a game says of one body in the tick on show: the line of its code, its numbers and its own variables.
class BodyPanel : public QWidget {
    Q_OBJECT

public:
    BodyPanel(const Document& document, Debugger& debugger, const Explainer& explainer, const TraceViewer& traces);

    /// The body's id. Empty unless a trace is on show, and the selection is that body or nothing.
    [[nodiscard]] const QString& subject() const { return m_subject; }

signals:
    void subjectChanged();
    void plotWanted(const std::string& variable);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    void showValues(const Frame& frame, const BodyFrame& body);
    [[nodiscard]] std::string sourceLineOf(const Frame& frame, const BodyFrame& body) const;

    const Document& m_document;
    const Debugger& m_debugger;
    const Explainer& m_explainer;
    const TraceViewer& m_traces;
    QString m_subject;
    SourceView* m_source;
    QTableWidget* m_values;
    QTimer m_pacer;
};

} // namespace graze::ui
