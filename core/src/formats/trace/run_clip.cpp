#include "formats/trace/run_clip.h"

#include "formats/import/link.h"
#include "formats/trace/writer.h"

namespace graze::core {

Scene standingAlone(Scene scene) {
    detach(scene);
    scene.playerFrom.clear();
    return scene;
}

std::string clipOfRun(Recording& run, const Scene& scene, Tick from, Tick to, const Progress& progress) {
    std::string text = traceHeader(standingAlone(scene));
    const auto write = [&](Frame&& frame) {
        if (frame.tick == from) { // It stands for all the ticks before it.
            frame.changedCells = frame.goneCells;
        }
        text += traceLine(frame, nullptr);
        return true;
    };
    run.scan(from, to, write, progress);
    return text;
}

} // namespace graze::core
