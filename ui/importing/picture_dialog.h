#pragma once

#include "common/job.h"
#include "workbench/imported.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QSlider;

namespace graze::ui {

class OptionEdit;
class PreviewCanvas;
class WholeNumberBox;

/// Shows what a PNG becomes, as art, as an outline or as a tileset, while its sliders move.
class PictureDialog final : public QDialog {
    Q_OBJECT

public:
    enum class Purpose : std::uint8_t { Open, OpenOrAdd, Change };

    PictureDialog(QWidget* window, QString path, const ImportOptions& options, Purpose purpose);

    [[nodiscard]] bool isBusy() const { return m_job.isRunning(); }

    /// The picture alone, linked with the options that were chosen. Only once the dialog is accepted.
    [[nodiscard]] const Imported& picture() const { return m_shown.value(); }
    [[nodiscard]] bool isForThisScene() const { return m_isForThisScene; }

    /// Waits for the outline that is under way.
    void accept() override;

private:
    /// With a `problem`, the picture is only art, if it can be read at all.
    struct Outcome {
        std::optional<Imported> picture;
        std::optional<Problem> problem;
    };

    [[nodiscard]] static Outcome work(const QString& path, ImportOptions options, const Progress& progress);

    QWidget* makeSettings();
    QWidget* makeButtons(Purpose purpose);
    QSlider* addSlider(const char* name, const QString& label, std::pair<int, int> range, int value,
                       const std::function<QString(int)>& text);
    WholeNumberBox* addSpace(const char* name, const QString& label, int value);
    void addBackground();
    void readSettings();
    void showProblem(std::optional<Problem> problem);
    void take(Outcome outcome);

    QString m_path;
    ImportOptions m_options;
    std::optional<Imported> m_shown;
    std::vector<Polygon> m_rings; ///< Of its outline.
    bool m_failed = false;
    bool m_isForThisScene = false;
    bool m_isStale = false;           ///< A setting changed while the job ran.
    std::optional<Vec2> m_fittedCell; ///< The tile size that the view was fitted for; 0 for the whole picture.

    PreviewCanvas* m_preview;
    QFormLayout* m_form = nullptr;
    QComboBox* m_use = nullptr;
    OptionEdit* m_cell = nullptr;
    WholeNumberBox* m_margin = nullptr;
    WholeNumberBox* m_spacing = nullptr;
    QSlider* m_alpha = nullptr;
    QSlider* m_simplify = nullptr;
    QSlider* m_opacity = nullptr;
    OptionEdit* m_background = nullptr;
    QLabel* m_summary;
    QLabel* m_problem;
    QList<QPushButton*> m_accepts;
    Jobs m_jobs;
    Job m_job{m_jobs};
};

} // namespace graze::ui
