#pragma once

#include "debugger/playback/seeker.h"
#include "debugger/playback/surveyor.h"
#include "document/document.h"

namespace graze::ui {

/// Makes Graze's own run of the document's scene, records input into it, and redoes it at the same tick after each
/// edit of the scene or of the input.
class RunEditor : public QObject {
    Q_OBJECT

public:
    RunEditor(const Document& document, Playhead& playhead, Seeker& seeker, Surveyor& surveyor);

    /// Puts a fresh run on the playhead, at tick 0.
    void start(InputTrack inputs);

    /// Until `reset`, runs have that player start at `at`, and not where it is drawn.
    void setSpawn(const std::string& player, Vec2 at) { m_spawn.emplace(player, at); }
    [[nodiscard]] bool hasSpawn() const { return m_spawn.has_value(); }
    void reset();

    [[nodiscard]] bool usesPointer() const { return m_usesPointer; }

    /// Makes `held` the input of the next tick, unless that is recorded already and the user is not taking over.
    void record(const Input& held, bool stepping);

    /// Forgets the recorded input after the tick on show, so that the user's is recorded in its place.
    void takeOver();

    void setInputs(InputTrack inputs);

signals:
    /// The user is taking over, and the input after the tick on show is about to be forgotten.
    void takingOver();

    /// The run was truncated after that tick.
    void cut(graze::core::Tick tick);

    /// An edit has replaced the `old` run.
    void redone(const graze::core::Run& old);

private:
    [[nodiscard]] std::shared_ptr<const Level> levelToRun() const;
    void load(std::unique_ptr<Run> run);
    void redo(std::unique_ptr<Run> run);
    void followEdit(const SceneChange& change);

    const Document& m_document;
    Playhead& m_playhead;
    Seeker& m_seeker;
    Surveyor& m_surveyor;
    std::optional<std::pair<std::string, Vec2>> m_spawn; ///< A player's id, and where it starts.
    bool m_usesPointer = false;
};

/// Where the player `object` is to start so that its middle is at `centre` or, if that is in a solid, on top of that.
/// Nothing if a solid world edge comes first.
[[nodiscard]] std::optional<Vec2> spawnNear(const Level& level, int object, Vec2 centre);

} // namespace graze::ui
