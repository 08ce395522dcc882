#pragma once

#include "debugger/explainer.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QScrollArea;

namespace graze::ui {

class WhyBox;

/// The contacts of the tick on show, the numbers of one of them, the solver's steps in words, and the answer to "why".
class ContactsPanel : public QWidget {
    Q_OBJECT

public:
    ContactsPanel(Document& document, Debugger& debugger, Explainer& explainer);

signals:
    /// The user wants a close look at this region.
    void zoomWanted(const graze::core::Box& region);

protected:
    void changeEvent(QEvent* event) override;

private:
    void scheduleRefresh();
    void refresh();
    void listContacts(const Frame& frame, const Contact* chosen);
    [[nodiscard]] QString stepsOf(int object, const Contact* chosen) const;

    [[nodiscard]] QString story(const Frame& frame, int object, const Contact* chosen) const;

    Debugger& m_debugger;
    Explainer& m_explainer;
    WhyBox* m_why;
    QScrollArea* m_scroll;
    QListWidget* m_list;
    QLabel* m_text;
    QTimer m_pacer; ///< While playing, words change no faster than they can be read.
};

} // namespace graze::ui
