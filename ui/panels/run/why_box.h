#pragma once

#include "debugger/explainer.h"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QLineEdit;

namespace graze::ui {

/// The two names of the question "why, or why not?", and its answer. It shows only while there is a question.
class WhyBox : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(WhyBox)

public:
    WhyBox(const Document& document, Explainer& explainer);

    void refresh();

private:
    [[nodiscard]] QLineEdit* makeName(const char* name, const QString& spoken);

    const Document& m_document;
    Explainer& m_explainer;
    QLineEdit* m_a;
    QLineEdit* m_b;
    QLabel* m_answer;
};

} // namespace graze::ui
