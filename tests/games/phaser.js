// Shoots a box at a thin wall in Phaser's Arcade physics: node phaser.js PX_PER_SECOND

"use strict";

const GrazeRecorder = require("../../resources/recorders/graze_recorder.js");

/** @type {any} */
const host = globalThis;
const own = host.process.mainModule; // Its require needs no type declarations of Node or Phaser.
const [World, Body, StaticBody] =
    ["World", "Body", "StaticBody"].map((name) => own.require(`phaser/src/physics/arcade/${name}`));

const world = new World({ sys: { scale: { width: 800, height: 600 } } }, { fps: 60 });
const wall = new StaticBody(world);
wall.position.set(190, 0);
world.add(wall);
wall.setSize(4, 200, false);
const bullet = new Body(world);
bullet.setSize(16, 16, false);
bullet.position.set(10, 80);
bullet.updateCenter();
bullet.velocity.set(Number(host.process.argv[2]), 0);
world.add(bullet);

const trace = new GrazeRecorder({ file: "-", velocity: "per_second" });
world.addCollider(bullet, wall, () => trace.contact("bullet", "wall", { normal: [bullet.touching.right ? -1 : 1, 0] }));
trace.wall("wall", { x: wall.x, y: wall.y, w: wall.width, h: wall.height });
for (let tick = 0; tick < 120; ++tick) {
    if (tick > 0) {
        world.singleStep();
    }
    const { x, y, width: w, height: h, velocity } = bullet;
    trace.body("bullet", { x, y, w, h, vx: velocity.x, vy: velocity.y });
    trace.endFrame();
}
trace.log(`ended at ${bullet.x}`);
trace.body("bullet", {});
trace.endFrame();
