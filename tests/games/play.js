// The game that each recorder plays in its own language: node play.js FILE KEEP_SECONDS

"use strict";

const GrazeRecorder = require("../../resources/recorders/graze_recorder.js");

/** @type {any} */
const host = globalThis;
const [file, keep] = host.process.argv.slice(2);
const trace = new GrazeRecorder({ file, keepSeconds: Number(keep), scene: "room.graze", tick_rate: 10 });

trace.wall("plank", { x: 100, y: 60, w: 60, h: 4 });
trace.wall('the "lava"', { x: 200, y: 60, w: 60, h: 4, solid: false, deadly: true });
const places = [[120, 46], [120, 72], [220, 40], [220, 52], [220, 40], [220, 80], [0, 4], [0, 20], [NaN, 20]];
for (let tick = 0; tick < 49; ++tick) {
    const step = tick - 40;
    const [x, y] = tick < 2 ? places[tick] : places[Math.max(step, 0)];
    trace.body("hero", { x, y, w: 12, h: 12, teleport: tick === 2 || step === 2 || step === 6 });
    if (tick < 3 || step >= 7) {
        trace.body(7, { x: 130, y: step === 8 ? 60 : 0, r: 2 });
    }
    if (tick === 5) {
        trace.cell("map", 0, 1, ".");
    }
    if (step === 3) {
        trace.contact("hero", 'the "lava"');
        trace.event("burn", { a: "hero" });
        trace.input("left", "dash");
        trace.log("ouch\n✓");
        trace.mark("ray", { shape: "polyline", points: [[0, 0], [5, 5]] });
    }
    trace.endFrame();
}
trace.save();
