#pragma once

#include <QFileInfo>
#include <QSettings>
#include <QStringList>

namespace graze::ui {

/// Newest first.
inline QStringList recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

inline void forgetRecentFile(const QString& path) {
    QStringList files = recentFiles();
    files.removeAll(QFileInfo(path).absoluteFilePath());
    QSettings().setValue("recentFiles", files);
}

inline void addRecentFile(const QString& path) {
    constexpr int most = 10;
    forgetRecentFile(path);
    QSettings().setValue("recentFiles", (QStringList{QFileInfo(path).absoluteFilePath()} + recentFiles()).mid(0, most));
}

} // namespace graze::ui
