#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <optional>

namespace graze::ui {

/// Notices when another program has changed one file, also by replacing it.
class FileWatch : public QObject {
    Q_OBJECT

public:
    FileWatch();

    /// Remembers what the file holds now. An empty path watches nothing.
    void watch(const QString& path);

    /// Whether it holds other bytes than at the last `watch`, or is gone.
    [[nodiscard]] bool hasChanged() const { return !m_path.isEmpty() && digest() != m_digest; }

    /// Sends `changed` again in a moment, for a listener that cannot act on it now.
    void askAgainSoon() { m_debounce.start(); }

signals:
    /// Comes once the file has been quiet for a moment, since programs write in several steps.
    void changed();

private:
    [[nodiscard]] std::optional<std::size_t> digest() const;
    void check();

    QFileSystemWatcher m_watcher;
    QTimer m_debounce;
    QString m_path;
    std::optional<std::size_t> m_digest; ///< None if the file cannot be read.
};

} // namespace graze::ui
