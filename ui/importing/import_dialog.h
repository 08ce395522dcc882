#pragma once

#include "canvas/canvas.h"
#include "common/job.h"
#include "workbench/imported.h"

#include <QDialog>

class QProgressBar;

namespace graze::ui {

class ImportNotes;
class ImportSettings;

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
    [[nodiscard]] bool isBusy() const;

    /// The level as it is shown, with the player that was placed. Only once the dialog is accepted.
    [[nodiscard]] Imported result() const;
    [[nodiscard]] bool hasChanges() const;

    /// Waits for the import that is under way.
    void accept() override;

private:
    QWidget* makePreview();
    void importAgain();
    void take(Result<Imported> result);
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
    bool m_offersPlayer;
    std::optional<Imported> m_shown;
    std::optional<Vec2> m_playerPlace; ///< Of its feet.
    bool m_failed = false;
    bool m_acceptsWhenDone = false;

    Document m_preview;
    Canvas* m_canvas = nullptr;
    ImportSettings* m_settings;
    ImportNotes* m_notes;
    QProgressBar* m_progress = nullptr;
    QPushButton* m_ok = nullptr;
    Jobs m_jobs;
    Job m_job{m_jobs};
};

[[nodiscard]] bool hasPlayer(const Scene& scene);

} // namespace graze::ui
