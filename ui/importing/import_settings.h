#pragma once

#include "workbench/imported.h"

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QPlainTextEdit;
class QTabWidget;

namespace graze::ui {

class ChoiceList;
class OptionEdit;
class TilesetView;

/// The import dialog's fields, which edit the options of an import.
class ImportSettings final : public QWidget {
    Q_OBJECT

public:
    ImportSettings(ImportOptions options, bool offersPlayer);

    /// A field that is wrong counts as it last was right.
    [[nodiscard]] const ImportOptions& options() const { return m_options; }

    [[nodiscard]] bool isTyping() const { return m_typing.isActive(); }

    /// Takes what was typed at once. False if a field is wrong, which then says so.
    bool finishTyping();

    /// An empty `role` leaves it to the guess.
    void setRole(const QString& selector, const QString& role);

    /// `imported` must last until the next call.
    void showChoicesOf(const Imported& imported);

    /// What came of an import. Says whether `problem` is a field's, which then shows it.
    bool takeOutcome(const std::optional<Problem>& problem);

    void showPlayerSize(Vec2 size);

signals:
    void changed();
    void levelChosen();

private:
    QFormLayout* makeForm();
    void addPlayerRows();
    QWidget* makePlayerFrom();
    QWidget* makeRoleTabs();
    QLayout* makeGuesses();
    QWidget* makeRules();
    void connectFields();
    void readFields();

    ImportOptions m_options;
    std::string m_size; ///< The player's, as it is in those.
    const int m_firstGuess;
    bool m_offersPlayer;

    QFormLayout* m_form = nullptr;
    QComboBox* m_level = nullptr;
    OptionEdit* m_cell = nullptr;
    OptionEdit* m_empty = nullptr;
    OptionEdit* m_playerSize = nullptr;
    QComboBox* m_motion = nullptr;
    QLineEdit* m_playerFrom = nullptr;
    ChoiceList* m_choices = nullptr;
    TilesetView* m_tilesets = nullptr;
    QTabWidget* m_tabs = nullptr;
    QCheckBox* m_guess = nullptr;
    QCheckBox* m_newerGuess = nullptr;
    QPlainTextEdit* m_rules = nullptr;
    QTimer m_typing;
};

} // namespace graze::ui
