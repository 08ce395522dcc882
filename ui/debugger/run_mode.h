#pragma once

#include "canvas/canvas_mode.h"
#include "debugger/explainer.h"
#include "debugger/ghost_keeper.h"
#include "debugger/magnifier.h"
#include "debugger/paused_editing.h"

namespace graze::ui {

/// The canvas during a run: it turns keys, mouse and touch into input, and draws the overlays.
class RunMode final : public QObject, public CanvasMode {
    Q_OBJECT

public:
    RunMode(Document& document, Debugger& debugger, Explainer& explainer, const GhostKeeper& ghosts, ToolBox& tools,
            const Camera& camera);

    [[nodiscard]] Overlays& overlays() { return m_overlays; }
    [[nodiscard]] const Magnifier& magnifier() const { return m_magnifier; }

    void press(const PointerEvent& event) override;
    void move(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    bool key(const QKeyEvent& event) override;
    [[nodiscard]] bool claims(const QKeyEvent& event) const override;
    void letGo() override;
    void leave() override { m_tools.leave(); }
    [[nodiscard]] Qt::CursorShape cursor() const override;
    [[nodiscard]] const Frame* frame() const override { return m_explainer.frame(); }
    [[nodiscard]] std::vector<Flinch> flinches() const override;
    [[nodiscard]] std::vector<OverlaySpec> overlaySpecs() override;
    [[nodiscard]] Banner banner() const override;
    [[nodiscard]] bool showsSelection() const override { return !m_explainer.isInside(); }
    [[nodiscard]] std::vector<Handle> handles() const override;
    [[nodiscard]] bool selectsAt(Vec2 point) const override;

signals:
    void menuWanted(QPointF screen);

private:
    [[nodiscard]] bool isPlaying() const { return m_debugger.mode() == Debugger::Mode::Playing; }

    /// Where the pointer input is, while paused in a scene that uses it.
    [[nodiscard]] std::optional<Vec2> crosshair() const;
    [[nodiscard]] bool isOnCrosshair(Vec2 point) const;
    [[nodiscard]] bool showsTool() const;
    void point(Vec2 at);
    void pressKey(const QKeyEvent& event, Key key);
    void releaseKey(const QKeyEvent& event);
    [[nodiscard]] Box detailRegion() const;
    [[nodiscard]] const Detail& detail();
    [[nodiscard]] QStringList pausedNews() const;
    void paintCrosshair(QPainter& painter) const;
    void paintFindingsIn(const OverlayContext& view) const;
    void addMagnifier(const OverlayContext& view);
    [[nodiscard]] bool isMagnified() const { return !m_magnifier.area().isEmpty(); }
    [[nodiscard]] std::vector<OverlaySpec> tickOverlays();

    /// An overlay that draws from the frame on show.
    [[nodiscard]] OverlaySpec overlay(const char* name, Depth depth, std::function<void(const OverlayContext&)> paint,
                                      std::function<bool()> isShown = {});

    Document& m_document;
    Debugger& m_debugger;
    Explainer& m_explainer;
    const GhostKeeper& m_ghosts;
    ToolBox& m_tools;
    const Camera& m_camera;
    PausedEditing m_editing;
    Overlays m_overlays;
    Magnifier m_magnifier;
    RunMemory m_memory;
    bool m_draggingCrosshair = false;

    struct Presses {
        quint64 since = 0; ///< ms; when the key went down. 0 while it is up.
        int count = 0;
    };
    std::map<int, Presses> m_presses; ///< By Qt's key code.
};

} // namespace graze::ui
