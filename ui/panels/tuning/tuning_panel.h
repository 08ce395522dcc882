#pragma once

#include "document/document.h"
#include "panels/tuning/knobs.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QScrollArea;
class QSlider;

namespace graze::ui {

/// Sliders for the selected player, or else the first. A click on none of them takes the keys from the game.
class TuningPanel : public QWidget {
    Q_OBJECT

public:
    explicit TuningPanel(Document& document);

signals:
    /// A list that had the keys has closed.
    void chosen();

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] std::optional<int> player() const;
    void refresh();
    void makeRows();
    void change(const QString& name, const std::function<void(Motion&)>& edit);

    Document& m_document;
    QComboBox* m_presets;
    QLabel* m_summary;
    QLabel* m_problem;
    QScrollArea* m_scroll;
    std::vector<Knob> m_knobs;
    std::vector<std::pair<QSlider*, QLabel*>> m_rows; ///< As `m_knobs`.
};

} // namespace graze::ui
