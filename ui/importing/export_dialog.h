#pragma once

#include "common/job.h"
#include "formats/format.h"
#include "model/scene.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace graze::ui {

class PreviewCanvas;

struct ExportTarget {
    QString path;
    int godot = 4;
};

/// Asks for an export's format and file, and shows the outlines and convex pieces that a game will get.
class ExportDialog final : public QDialog {
    Q_OBJECT

public:
    /// `mayWrite` is asked before it closes.
    ExportDialog(QWidget* window, const core::Scene& scene, const ExportTarget& first,
                 std::function<bool(const QString& path)> mayWrite);

    [[nodiscard]] bool isBusy() const { return m_job.isRunning(); }

    /// A name with no format's ending gets that of the chosen one.
    [[nodiscard]] ExportTarget target() const;

    void accept() override;

private:
    struct Kind {
        const core::FormatWriter* writer;
        int godot = 4;
    };

    /// In the world's px.
    struct Drawing {
        std::vector<core::Polygon> outlines;
        std::vector<core::Polygon> pieces;
        std::size_t regions = 0;
    };

    [[nodiscard]] static core::Result<Drawing> drawingOf(const core::Scene& scene, const core::Progress& progress);

    void addKinds(int godot);
    QWidget* makePathRow();
    [[nodiscard]] const Kind& kind() const;
    void followPath();
    void followKind();
    void showSummary();
    void paintShapes(QPainter& painter) const;

    std::function<bool(const QString&)> m_mayWrite;
    QString m_folder; ///< Where a relative path starts.
    std::vector<Kind> m_kinds;
    std::optional<core::Result<Drawing>> m_drawing;
    PreviewCanvas* m_preview;
    QComboBox* m_format;
    QLineEdit* m_path;
    QLabel* m_summary;
    Jobs m_jobs;
    Job m_job{m_jobs};
};

} // namespace graze::ui
