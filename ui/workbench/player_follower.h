#pragma once

#include "workbench/source_follower.h"

namespace graze::ui {

/// Keeps the player in step with the scene that it is taken from.
class PlayerFollower : public QObject {
    Q_OBJECT

public:
    PlayerFollower(Document& document, SourceFollower& source, Jobs& jobs);

    /// Takes the player from that scene, from now on. It is one undo entry.
    void link(const QString& path);

signals:
    void reported(const QString& text);
    void warned(const QString& text);

private:
    void watch();
    void refresh();

    /// `linked` is the document's scene, with the link that was followed.
    void wear(const Scene& linked, const Result<Object>& hero);

    Document& m_document;
    SourceFollower& m_source;
    QString m_path;
    PathWatcher m_watcher;
    Job m_job;
};

} // namespace graze::ui
