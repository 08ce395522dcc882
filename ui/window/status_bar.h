#pragma once

#include "window/editor.h"

#include <QStatusBar>

class QLabel;
class QProgressBar;

namespace graze::ui {

/// The mode, the tick, the cursor in pixels and cells, a hint or a notice, slow work with its Cancel, and the zoom.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(Editor& editor);

    /// Shown whenever there is no notice.
    void setHint(const QString& hint);

    /// Stands out for some seconds, as a warning or as plain news.
    void showNotice(const QString& text, bool warns);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QLabel* addLabel(const char* name, const QString& widest, int stretch = 0);
    void addJobView();
    void showJob();
    [[nodiscard]] Job* slowJob() const;
    void showRun();
    void showCursor(Vec2 at);
    void showText();

    Editor& m_editor;
    QLabel* m_mode;
    QLabel* m_tick;
    QLabel* m_cursor;
    QLabel* m_text;
    QLabel* m_zoom;
    QString m_hint;
    QString m_notice;
    bool m_warns = false;
    QTimer m_noticeTimer;
    QWidget* m_jobView = nullptr;
    QLabel* m_jobTitle = nullptr;
    QProgressBar* m_jobBar = nullptr;
    QTimer m_jobTimer; ///< Runs only while a job does.
};

} // namespace graze::ui
