#pragma once

#include "document/document.h"
#include "workbench/file_watch.h"
#include "workbench/source_follower.h"

class QWidget;

namespace graze::ui {

/// Opens and saves the document, with the prompts for that. A failure is shown to the user, and leaves both the open
/// scene and the file as they were. Each function returns whether it succeeded.
class SceneFiles : public QObject {
    Q_OBJECT

public:
    SceneFiles(Document& document, Jobs& jobs, QWidget* window);

    /// Empty until the scene has a file.
    [[nodiscard]] const QString& path() const { return m_path; }

    /// Of the file, as long as a save would replace nothing that the user has not seen.
    [[nodiscard]] std::optional<std::size_t> digestOfKnown() const {
        return m_isUnseenOnDisk ? std::nullopt : m_watch.digest();
    }

    /// The file's name, else the scene's.
    [[nodiscard]] QString displayName() const;

    /// Where a file dialog starts.
    [[nodiscard]] QString folder() const;

    [[nodiscard]] SourceFollower& source() { return m_source; }

    /// Begins with a scene that has no file.
    bool start(const Scene& scene);

    /// Begins with a level that was imported from the file `source`.
    bool startImported(Imported imported, const QString& source);

    /// Opens a scene. Another program's level, a picture and a trace are passed on, each by its signal.
    bool open(const QString& path);
    bool openWithDialog();
    bool save();
    bool saveAs(const QString& path);
    bool saveWithDialog();

    /// Opens `copy` as unsaved work on the file `origin`, or on none if that is empty. If the file `hasChanged` since,
    /// saving over it asks first.
    bool recover(const QString& copy, const QString& origin, bool hasChanged);

    /// Asks about unsaved work.
    bool mayDiscard();

signals:
    void pathChanged();
    void traceWanted(const QString& path);
    void importWanted(const QString& path);
    void pictureWanted(const QString& path);

    /// What was just done, or nothing to take the last report back.
    void reported(const QString& text);
    void warned(const QString& text);

private:
    [[nodiscard]] std::optional<Imported> load(const QString& path, const QString& refusal);
    void adopt(Imported imported, const QString& path);
    void showWarnings(std::span<const Problem> warnings);
    bool mayDropComments();
    void followOutsideChange();

    /// `QMessageBox::Save` to go on, `SaveAll` for another name, or `Cancel`.
    int askAboutOutsideChange();

    Document& m_document;
    QWidget* m_window;
    QString m_path;
    FileWatch m_watch;
    SourceFollower m_source;
    std::optional<Scene> m_hadNoEdits; ///< The scene, if it had no unsaved edits when its file became unreadable.
    bool m_isUnseenOnDisk = false;     ///< Another program has left something there that was not loaded.
    bool m_hasComments = false;        ///< Whether the file at `m_path` has comments, which a save drops.
};

} // namespace graze::ui
