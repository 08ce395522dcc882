#include "debugger/stages.h"

#include "analysis/audit/frame_geometry.h"
#include "analysis/placing.h"

namespace graze::ui {

std::vector<std::pair<Stage, Shape>> stagesOf(const Frame& before, const Frame& now, int object) {
    std::vector<std::pair<Stage, Shape>> stages;
    const BodyFrame* body = now.body(object);
    const BodyFrame* was = before.tick != now.tick && !before.isGone(object) ? before.body(object) : nullptr;
    if (was != nullptr) {
        stages.emplace_back(Stage::Was, collidingShape(before, object));
    }
    if (body != nullptr && (body->wanted || was != nullptr)) {
        stages.emplace_back(Stage::Heading, collidingShape(now, object)).second.at =
            body->wanted ? *body->wanted : was->at + was->velocity;
    }
    if (body != nullptr) {
        stages.emplace_back(Stage::Ended, collidingShape(now, object));
    }
    std::erase_if(stages, [](const auto& stage) {
        return !isWithinReach(stage.second.at) || !std::isfinite(stage.second.angle);
    });
    return stages;
}

} // namespace graze::ui
