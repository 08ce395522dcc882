#pragma once

#include "importing/export_dialog.h"

namespace graze::ui {

class Document;
class Notices;
class SceneFiles;

/// Writes the scene's collision for another program, and remembers where to: for a saved scene, also after a restart.
class LevelExport : public QObject {
public:
    LevelExport(const Document& document, SceneFiles& files, Notices& notices, QWidget& canvas);

    /// Asks where to and in which format.
    void ask();

    /// Asks only if this scene has not been exported yet.
    void repeat();

private:
    [[nodiscard]] QString settingsKey() const;
    void remember() const;
    [[nodiscard]] std::optional<ExportTarget> last() const;
    [[nodiscard]] bool mayWrite(const QString& path) const;
    void write(const ExportTarget& target);

    const Document& m_document;
    SceneFiles& m_files;
    Notices& m_notices;
    QWidget& m_canvas;
    std::optional<ExportTarget> m_last;
};

} // namespace graze::ui
