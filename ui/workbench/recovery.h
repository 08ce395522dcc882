#pragma once

#include "workbench/scene_files.h"

#include <QLockFile>

#include <future>
#include <stop_token>

namespace graze::ui {

/// Keeps a copy of unsaved work, at most a few seconds old, and offers it after a crash. Each window locks its own
/// copy, so one whose lock is stale belongs to a window that died.
class Recovery : public QObject {
    Q_OBJECT

public:
    Recovery(Document& document, SceneFiles& files, QWidget* window);
    ~Recovery() override;

    /// Asks about each piece of work that a crash left, newest first, until one is taken up.
    void offerLeftovers();

    [[nodiscard]] static QString folder();

signals:
    /// Why the copy cannot be kept. It comes once for each spell of failures.
    void failed(const QString& text);

private:
    void keepCopy();
    void lock();
    void stopWriting();
    void report(const Result<void>& written);
    bool offer(const QString& stem);

    Document& m_document;
    SceneFiles& m_files;
    QWidget* m_window;
    QString m_stem; ///< The path of its files, without their endings.
    QLockFile m_lock;
    QTimer m_timer;
    std::stop_source m_stop;
    std::future<void> m_writing;
    bool m_toldOfFailure = false;
};

} // namespace graze::ui
