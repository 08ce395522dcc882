#pragma once

#include "document/document.h"

class QWidget;

namespace graze::ui {

/// Opens and saves the document, and asks whatever has to be asked. A failure says why, and leaves both the open scene
/// and the file as they were. Each function says whether it went through.
class SceneFiles : public QObject {
    Q_OBJECT

public:
    SceneFiles(Document& document, QWidget* window);

    /// Empty until the scene has a file.
    [[nodiscard]] const QString& path() const { return m_path; }

    /// The file's name, else the scene's.
    [[nodiscard]] QString displayName() const;

    /// Begins with a scene that has no file.
    bool start(const Scene& scene);
    bool open(const QString& path);
    bool openWithDialog();
    bool save();
    bool saveAs(const QString& path);
    bool saveWithDialog();

    /// Asks about unsaved work.
    bool mayDiscard();

signals:
    void pathChanged();
    void saved();

private:
    [[nodiscard]] QString folder() const;
    void adopt(Scene scene, const QString& path, bool hadComments);
    void showWarnings(std::span<const Problem> warnings);
    bool mayDropComments();

    Document& m_document;
    QWidget* m_window;
    QString m_path;
    bool m_hasComments = false; ///< The file at `m_path` has.
};

} // namespace graze::ui
