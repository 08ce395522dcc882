#pragma once

#include <QFile>

namespace graze::ui {

/// The bytes of a file that is built into the program, such as ":/style.qss".
[[nodiscard]] inline QByteArray resource(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace graze::ui
