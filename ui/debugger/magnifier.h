#pragma once

#include "debugger/explainer.h"
#include "debugger/overlays/overlays.h"

namespace graze::ui {

class CanvasMode;

/// While a run is paused on a contact or a finding that is too small to read, it shows that again beside it, close up.
class Magnifier : public QObject {
public:
    using Painting = std::function<void(const OverlayContext&)>;

    Magnifier(const Document& document, Debugger& debugger, const Explainer& explainer);

    /// Adds it to the view, if there is something to magnify. `paint` draws the overlays in it.
    void addTo(const OverlayContext& view, const CanvasMode& mode, bool isClosable, const Painting& paint);

    /// On screen, as it was last drawn. Empty if it was not.
    [[nodiscard]] const QRectF& area() const { return m_area; }
    void forgetArea() { m_area = {}; }

    /// Puts it away until another tick or contact is on show.
    void dismiss() { m_isDismissed = true; }

private:
    /// What is to be read, in the world. Empty for nothing.
    [[nodiscard]] Box subject() const;
    [[nodiscard]] QRectF areaOfThingMet(const Camera& camera, const QRectF& spot) const;

    const Document& m_document;
    Debugger& m_debugger;
    const Explainer& m_explainer;
    QRectF m_area;
    bool m_isDismissed = false;
    bool m_isRedoing = false; ///< The run is on its way back to the playhead after an edit.
};

} // namespace graze::ui
