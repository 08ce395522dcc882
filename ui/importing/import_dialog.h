#pragma once

#include "canvas/canvas.h"
#include "common/job.h"
#include "workbench/imported.h"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QProgressBar;
class QTabWidget;

namespace graze::ui {

class ChoiceList;
class TilesetView;

/// Shows what an import makes of a level, and lets the user correct it while watching.
class ImportDialog final : public QDialog, private CanvasMode {
    Q_OBJECT

public:
    /// Is called on another thread.
    using Import = std::function<Result<LoadedScene>(const ImportOptions&, const Progress&)>;

    /// `offersPlayer`: whether a click may add a player to a level that has none.
    ImportDialog(QWidget* window, const QString& name, ImportOptions options, Import import, bool offersPlayer = true);
    ~ImportDialog() override;

    /// Whether what it shows is still being worked out.
    [[nodiscard]] bool isBusy() const { return m_job.isRunning() || m_typing.isActive(); }

    /// The level as it is shown, with the player that was placed. Only once the dialog is accepted.
    [[nodiscard]] Imported result() const;
    [[nodiscard]] bool hasChanges() const { return m_options != m_first || m_playerPlace.has_value(); }

    /// Waits for the import that is under way.
    void accept() override;

private:
    QWidget* makeSettings();
    QWidget* makePreview();
    QWidget* makeRoleTabs();
    QWidget* makePlayerFrom();
    void connectSettings();
    void setRole(const QString& selector, const QString& role);
    void readSettings();
    void take(Result<Imported> result);
    void showSettings(const ImportReport& report);
    void showWarnings(const ImportReport& report);
    void showPreview(bool isNewLevel);

    void press(const PointerEvent& /*event*/) override {}
    void move(const PointerEvent& /*event*/) override {}
    void release(const PointerEvent& event) override;
    bool key(const QKeyEvent& /*event*/) override { return false; }
    void letGo() override {}
    [[nodiscard]] Qt::CursorShape cursor() const override;
    [[nodiscard]] std::vector<OverlaySpec> overlaySpecs() override;

    void placePlayerAt(Vec2 feet);
    void ringPlayer(QPainter& painter) const;
    [[nodiscard]] bool canPlacePlayer() const;

    Import m_import;
    const ImportOptions m_first;
    ImportOptions m_options;
    bool m_offersPlayer;
    std::optional<Imported> m_shown;
    std::optional<Vec2> m_playerPlace; ///< Of its feet.
    bool m_failed = false;
    bool m_acceptsWhenDone = false;

    Document m_preview;
    Canvas* m_canvas = nullptr;
    QFormLayout* m_form = nullptr;
    QComboBox* m_level = nullptr;
    QLineEdit* m_cell = nullptr;
    QLineEdit* m_empty = nullptr;
    QLineEdit* m_playerSize = nullptr;
    QComboBox* m_motion = nullptr;
    QLineEdit* m_playerFrom = nullptr;
    ChoiceList* m_choices = nullptr;
    TilesetView* m_tilesets = nullptr;
    QTabWidget* m_tabs = nullptr;
    QCheckBox* m_guess = nullptr;
    QCheckBox* m_newerGuess = nullptr;
    QPlainTextEdit* m_rules = nullptr;
    QLabel* m_summary = nullptr;
    QLabel* m_doubts = nullptr;
    QLabel* m_problem = nullptr;
    QPlainTextEdit* m_leftOut = nullptr;
    QProgressBar* m_progress = nullptr;
    QPushButton* m_ok = nullptr;
    QTimer m_typing;
    Jobs m_jobs;
    Job m_job{m_jobs};
};

[[nodiscard]] bool hasPlayer(const Scene& scene);

} // namespace graze::ui
