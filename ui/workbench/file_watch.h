#pragma once

#include "workbench/path_watcher.h"

#include <optional>

namespace graze::ui {

/// Of a file's bytes. Nothing if it cannot be read.
[[nodiscard]] std::optional<std::size_t> digestOf(const QString& path);

/// Notices when another program has changed one file, also by replacing it.
class FileWatch : public QObject {
    Q_OBJECT

public:
    FileWatch();

    /// Remembers what the file holds now. An empty path watches nothing.
    void watch(const QString& path);

    /// Whether it holds other bytes than at the last `watch`, or is gone.
    [[nodiscard]] bool hasChanged() const { return !m_path.isEmpty() && digestOf(m_path) != m_digest; }

    /// Of the bytes at the last `watch`.
    [[nodiscard]] std::optional<std::size_t> digest() const { return m_digest; }

    /// Sends `changed` again in a moment, for a listener that cannot act on it now.
    void askAgainSoon() { m_watcher.askAgainSoon(); }

signals:
    /// Comes once the file has been quiet for a moment, since programs write in several steps.
    void changed();

private:
    PathWatcher m_watcher;
    QString m_path;
    std::optional<std::size_t> m_digest;
};

} // namespace graze::ui
