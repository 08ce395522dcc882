#pragma once

#include "debugger/debugger.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace graze::ui {

/// The contacts of the tick on show, the numbers of one of them, and the solver's steps in words.
class ContactsPanel : public QWidget {
    Q_OBJECT

public:
    ContactsPanel(Document& document, Debugger& debugger);

signals:
    /// The user wants a close look at this region.
    void zoomWanted(const graze::core::Box& region);

protected:
    void changeEvent(QEvent* event) override;

private:
    void scheduleRefresh();
    void refresh();
    void listContacts(const Frame& frame, const Contact* chosen);
    [[nodiscard]] const Contact* chosenContact(const Frame& frame) const;
    [[nodiscard]] std::optional<int> subject(const Frame& frame, const Contact* chosen) const;
    [[nodiscard]] QString story(const Frame& frame, int object, const Contact* chosen) const;

    Document& m_document;
    Debugger& m_debugger;
    QListWidget* m_list;
    QLabel* m_text;
    QTimer m_pacer; ///< While playing, words change no faster than they can be read.
};

} // namespace graze::ui
