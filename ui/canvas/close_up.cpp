#include "canvas/close_up.h"

#include "canvas/canvas_scene.h"

#include <QPainter>

namespace graze::ui {
namespace {

/// Shows another mode's frame.
class Onlooker final : public PassiveMode {
public:
    Onlooker(const CanvasMode& shown, OverlaySpec overlay) : m_shown(shown), m_overlay(std::move(overlay)) {}

    [[nodiscard]] const Frame* frame() const override { return m_shown.frame(); }
    [[nodiscard]] std::vector<OverlaySpec> overlaySpecs() override { return {m_overlay}; }
    [[nodiscard]] bool showsSelection() const override { return false; }

private:
    const CanvasMode& m_shown;
    OverlaySpec m_overlay;
};

} // namespace

CloseUp drawCloseUp(const Document& document, const CanvasMode& mode, const Camera& camera, const QPainter& target,
                    std::function<void(QPainter&, Labels&)> overlay) {
    Onlooker onlooker(mode, {"close-up", Depth::OverSelection, std::move(overlay)});
    CanvasScene scene(document, camera, nullptr);
    scene.setMode(onlooker);
    scene.updateItems();
    QImage picture = scene.renderFrame(target.device()->devicePixelRatio(), QFont(), false);
    return {std::move(picture), scene.placedLabels()};
}

} // namespace graze::ui
