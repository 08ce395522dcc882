#pragma once

#include "common/glue.h"

#include <QCoreApplication>
#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;

namespace graze::ui {

class Canvas;
class Debugger;
class Document;
class Job;
class Jobs;

/// The mode, the tick, the cursor in pixels and cells, a hint or a notice, slow work with its Cancel, and the zoom.
class StatusBar : public QStatusBar {
    Q_DECLARE_TR_FUNCTIONS(StatusBar)

public:
    StatusBar(const Document& document, const Debugger& debugger, const Canvas& canvas, const Jobs& jobs);

    /// Another tool was taken up. Its hint shows while editing and, if it `outlastsEditing`, during a run too.
    void showTool(const QString& hint, bool outlastsEditing);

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
    [[nodiscard]] QString hint() const;
    [[nodiscard]] QString wholeText() const { return m_notice.isEmpty() ? hint() : m_notice; }
    void clearNotice() { showNotice({}, false); }
    void showText();

    const Document& m_document;
    const Debugger& m_debugger;
    const Canvas& m_canvas;
    const Jobs& m_jobs;
    QLabel* m_mode;
    QLabel* m_tick;
    QLabel* m_cursor;
    QLabel* m_text;
    QLabel* m_zoom;
    QString m_toolHint;
    bool m_toolOutlastsEditing = false;
    QString m_notice;
    bool m_warns = false;
    QTimer m_noticeTimer;
    QWidget* m_jobView = nullptr;
    QLabel* m_jobTitle = nullptr;
    QProgressBar* m_jobBar = nullptr;
    QTimer m_jobTimer; ///< Runs only while a job does.
};

} // namespace graze::ui
