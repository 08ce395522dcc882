#pragma once

#include "common/job.h"
#include "document/document.h"
#include "formats/import/link.h"
#include "workbench/imported.h"
#include "workbench/path_watcher.h"

namespace graze::ui {

/// Keeps the document in step with the level that it was imported from: imports it again when one of its files is
/// saved, turns edits of imported objects into overrides, and holds its art.
class SourceFollower : public QObject {
    Q_OBJECT

public:
    SourceFollower(Document& document, Jobs& jobs);
    ~SourceFollower() override;

    /// Nothing unless the scene has a source that can be looked for.
    [[nodiscard]] const std::optional<SourceLink>& link() const { return m_link; }
    [[nodiscard]] const std::shared_ptr<Art>& art() const { return m_art; }

    /// Null until the source has been read.
    [[nodiscard]] const std::shared_ptr<const ImportReport>& report() const { return m_report; }

    /// Whether that is the source, or a file that it uses, such as its art.
    [[nodiscard]] bool uses(const QString& path) const { return m_watcher.watches(path); }

    /// For a trace, whose level is not followed.
    void showArt(std::shared_ptr<Art> art) {
        m_art = std::move(art);
        m_report.reset();
        emit changed();
    }

    /// Resets the document to a scene that was just opened.
    void open(Imported imported);

    /// Makes a scene that was imported or read anew one undo entry, which is not taken for the user's own changes.
    void replace(const QString& name, Imported imported);

    /// As `replace`, for a scene with the same source.
    void apply(const QString& name, Scene scene);

    /// Imports again in the background.
    void refresh() { refresh(true); }

    /// Takes the overrides off the selected objects or, with none selected, off all.
    void revert();
    void detach();

signals:
    /// The link or the art has changed.
    void changed();
    void reported(const QString& text);
    void warned(const QString& text);

private:
    void track(const Imported& imported);
    void followLink();
    void watch(const ImportReport* report);
    void refresh(bool changesScene);
    void take(Result<Imported> fresh);

    Document& m_document;
    std::pair<RawJson, std::string> m_source; ///< What `m_link` was read from, and its folder.
    std::optional<SourceLink> m_link;
    std::filesystem::path m_path;
    std::shared_ptr<Art> m_art;
    std::shared_ptr<const ImportReport> m_report;
    bool m_replacing = false;
    bool m_changesScene = false;                        ///< Else the running import only loads the art.
    std::optional<std::vector<std::string>> m_reverted; ///< Ids whose overrides to drop; all if empty.
    std::vector<std::string> m_shownWarnings;           ///< So that each is shown once.
    PathWatcher m_watcher;
    Job m_job;
};

} // namespace graze::ui
