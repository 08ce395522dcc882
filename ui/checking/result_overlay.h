#pragma once

#include "analysis/jump_slack.h"
#include "analysis/solver/would_help.h"
#include "canvas/camera.h"

#include <QCoreApplication>
#include <QImage>

class QPainter;

namespace graze::ui {

class Labels;

/// What the solver found, drawn on the canvas.
class ResultOverlay {
    Q_DECLARE_TR_FUNCTIONS(ResultOverlay)

public:
    struct Drawing {
        std::vector<Box> reach;
        core::Legs way;
        bool arrives = false; ///< Else the way leads to the nearest approach.
        std::optional<NearestApproach> nearest;
        std::optional<Vec2> place; ///< That was asked about.
        std::vector<JumpSlack> jumps;
        std::vector<Help> helps = {};
        std::vector<std::pair<Box, Verdict>> targets = {};
    };

    void show(Drawing drawing);
    [[nodiscard]] const Drawing& drawing() const { return m_drawing; }

    /// `labels` is null while the card is away, and they are left out with it.
    void paint(QPainter& painter, Labels* labels, const Camera& camera);

    /// How much of what it shows lies under `area` of the screen.
    [[nodiscard]] double hiddenBy(const QRectF& area, const Camera& camera) const;

    /// Such as "3 early, 2 late".
    static QString slackText(const JumpSlack& jump);

private:
    void paintReach(QPainter& painter, const Camera& camera);
    void paintNearest(QPainter& painter, Labels& labels, const Camera& camera) const;
    void paintHelps(QPainter& painter, Labels& labels, const Camera& camera) const;
    void paintTargets(QPainter& painter, Labels& labels, const Camera& camera) const;
    [[nodiscard]] std::vector<Box> subjects() const;
    void paintJumps(QPainter& painter, Labels& labels, const Camera& camera) const;

    Drawing m_drawing;
    QImage m_reachPicture; ///< The boxes overlap, so they are drawn opaque and blended once.
    Camera m_reachCamera;
};

} // namespace graze::ui
