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

    /// Takes the file as it is now for known. An empty path watches nothing.
    void watch(const QString& path);

    /// Whether it holds other bytes than the known ones, or is gone.
    [[nodiscard]] bool hasChanged() const { return !m_path.isEmpty() && digest() != m_digest; }

    /// For one who cannot deal with `changed` now.
    void askAgainSoon() { m_quiet.start(); }

signals:
    /// Comes once the file has been quiet for a moment, since programs write in several steps.
    void changed();

private:
    [[nodiscard]] std::optional<std::size_t> digest() const;
    void look();

    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
    QString m_path;
    std::optional<std::size_t> m_digest; ///< None if the file cannot be read.
};

} // namespace graze::ui
