// Correct scenes, one for each thing that Arcade games do. Each writes NAME.grazetrace, unless it is bare,
// and adds how its bodies ended to ends.jsonl: node scenes.js [bare]

"use strict";

/** @type {any} */
const host = globalThis;
const [files, Phaser, GrazeRecorder] =
    ["fs", "./headless.js", "../../../resources/recorders/graze_recorder.js", "./player.js"]
        .map((name) => host.process.mainModule.require(name));

/**
 * @param {any} scene
 * @param {string} name
 * @param {number[]} box
 * @param {boolean} [isStatic]
 */
function add(scene, name, [x, y, w, h], isStatic = false) {
    return scene.physics.add.existing(scene.add.zone(x + w / 2, y + h / 2, w, h).setName(name), isStatic);
}

/**
 * @param {any} scene
 * @param {string} name
 * @param {Record<number, string>} rows By number; a digit is a tile's index.
 */
function addLayer(scene, name, rows) {
    const data = Array.from({ length: 10 }, (_, row) =>
        [...(rows[row] || "").padEnd(20, ".")].map((glyph) => "0123".indexOf(glyph)));
    const map = scene.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
    return map.createLayer(0, map.addTilesetImage("tiles", "__DEFAULT")).setName(name).setCollision([0, 1]);
}

const floor = "0".repeat(20);

class Bullet extends Phaser.Physics.Arcade.Image {}

/** @type {Record<string, (scene: any, trace: any) => ((frame: number) => unknown) | void>} Each returns its update. */
const scenes = {
    filters(scene) {
        const ground = addLayer(scene, "ground", { 4: "1111", 9: floor });
        const ledge = add(scene, "ledge", [100, 64, 60, 16], true);
        const top = add(scene, "top", [200, 64, 60, 16], true);
        Object.assign(top.body.checkCollision, { down: false, left: false, right: false });
        const jumpers = [20, 120, 220].map((x) => add(scene, "jumper", [x, 130, 12, 14]));
        const falls = (/** @type {any} */ { body }) => body.velocity.y > 0;
        scene.physics.add.collider(jumpers, ground, null, falls);
        scene.physics.add.collider(jumpers, ledge, null, falls);
        scene.physics.add.collider(jumpers, top);
        return (frame) => frame === 5 && jumpers.forEach(({ body }) => body.setVelocityY(-340));
    },

    ghosts(scene) {
        const ground = addLayer(scene, "ground", { 5: floor });
        const wall = add(scene, "wall", [0, 120, 320, 8], true);
        const [dying, masked, off] = ["dying", "masked", "off"].map((id, i) => add(scene, id, [40 * i, 66, 12, 14]));
        masked.body.setCollidesWith(2);
        off.body.checkCollision.none = true;
        const collider = scene.physics.add.collider([dying, masked, off], [ground, wall]);
        return (frame) => frame === 30 && collider.destroy();
    },

    fall(scene) {
        scene.physics.add.collider(add(scene, "hero", [20, 100, 12, 14]), addLayer(scene, "ground", { 9: floor }));
    },

    byHand(scene) {
        const ground = addLayer(scene, "ground", { 9: floor });
        const hero = add(scene, "hero", [20, 100, 12, 14]);
        return () => scene.physics.collide(hero, ground);
    },

    tiles(scene) {
        const ground = addLayer(scene, "ground", { 3: "0000", 5: "2222", 9: floor });
        ground.setPosition(8, -4).setScale(1, 0.5);
        const hero = add(scene, "hero", [26, 0, 12, 14]);
        scene.physics.add.collider(hero, ground);
        scene.physics.add.overlap(hero, ground);
        return (frame) => frame === 30 && [ground.removeTileAt(1, 3), ground.putTileAt(0, 19, 0)];
    },

    lift(scene) {
        const lift = add(scene, "lift", [20, 120, 60, 8]);
        lift.body.setImmovable(true).setAllowGravity(false).setVelocity(30, -20);
        scene.physics.add.collider(add(scene, "hero", [40, 106, 12, 14]), lift);
    },

    crate(scene) {
        const [hero, crate] = [add(scene, "hero", [20, 130, 12, 14]), add(scene, "crate", [50, 128, 16, 16])];
        scene.physics.add.collider(hero, crate);
        scene.physics.add.collider([hero, crate], addLayer(scene, "ground", { 9: floor }));
        return () => hero.body.setVelocityX(60);
    },

    ball(scene) {
        const ball = add(scene, "ball", [20, 20, 12, 12]);
        ball.body.setCircle(6).setAllowGravity(false).setBounce(1).setVelocity(400, 270).setCollideWorldBounds(true);
        scene.physics.add.collider(ball, add(scene, "block", [150, 0, 20, 160], true));
    },

    bounds(scene) {
        const [hero, pet] = [add(scene, "hero", [280, 146, 12, 14]), add(scene, "pet", [20, 20, 8, 8])];
        [hero, pet].forEach(({ body }) => body.setCollideWorldBounds(true).setVelocityX(100));
        pet.body.setBoundsRectangle(new Phaser.Geom.Rectangle(10, 10, 60, 60));
        return (frame) => frame === 40 && [scene.physics.world.setBounds(0, 0, 360, 200), hero.body.setVelocityX(100)];
    },

    teleports(scene, trace) {
        const wall = add(scene, "wall", [100, 0, 8, 160], true);
        const all = ["reset", "wrapped", "told"].map((name, i) => add(scene, name, [80, 30 * i + 10, 12, 12]));
        all.forEach(({ body }) => body.setAllowGravity(false));
        all[1].body.setVelocityX(-120);
        scene.physics.add.collider(all, wall);
        return (frame) => {
            scene.physics.world.wrap(all[1]);
            if (frame === 10) {
                all[0].body.reset(120, 16);
                trace.body(all[2].setX(120), { teleport: true });
                trace.event("portal", { a: all[2], b: wall });
            }
        };
    },

    ladder(scene) {
        const hero = add(scene, "hero", [20, 130, 12, 14]);
        scene.physics.add.collider(hero, addLayer(scene, "ground", { 9: floor }));
        return (frame) => [hero.body.setAllowGravity(frame < 10), frame > 60 && hero.body.setVelocityY(-30)];
    },

    bullets(scene) {
        const shots = scene.physics.add.group({ classType: Bullet, allowGravity: false, velocityX: 300 });
        const stop = (/** @type {any} */ _, /** @type {any} */ shot) => shot.destroy();
        scene.physics.add.collider(add(scene, "wall", [100, 0, 40, 160], true), shots, stop);
        return (frame) => frame % 4 === 0 && shots.create(30, 80).setData("power", frame).body.setSize(4, 4);
    },

    pool(scene) {
        const pair = [0, 1].map(() => add(scene, "spark", [20, 20, 4, 4]));
        return (frame) => pair.forEach(({ body }, i) => body.setEnable(frame % 2 === i));
    },

    crowd(scene) {
        const ants = Array.from({ length: 40 }, (_, i) => add(scene, "ant", [8 * i, 20, 4, 4]));
        return (frame) => {
            ants.forEach(({ body }) => body.setAllowGravity(false).setVelocityY(1 + frame / 100)); // Steered.
            ants[39].x += frame === 50 || frame === 51 ? 1 : 0; // Moved.
        };
    },

    amended(scene, trace) {
        const [hero, lava] = [add(scene, "hero", [20, 100, 12, 14]), add(scene, "lava", [0, 140, 99, 20], true)];
        scene.physics.add.overlap(hero, lava);
        trace.wall(lava, { deadly: true });
        trace.body(hero, { mood: "brave" });
    },

    restart(scene) {
        add(scene, "hero", [20, 100, 12, 14]).body.setCollideWorldBounds(true);
        return (frame) => frame === 70 && scene.scene.restart();
    },
};

/**
 * @param {string} name
 * @param {string} kind
 * @param {object} [script]
 * @param {object} [settings]
 */
async function record(name, kind, script = {}, settings = {}) {
    let trace = { save() {}, body() {}, wall() {}, event() {} };
    let [frame, update] = [0, /** @type {(frame: number) => unknown} */ (() => {})];
    class Scene extends Phaser.Scene {
        create() {
            if (host.process.argv[2] !== "bare") {
                trace = GrazeRecorder.record(this, { file: `${name}.grazetrace`, ...settings });
            }
            [frame, update] = [0, scenes[kind](this, trace) || update];
        }

        update() {
            update(frame++);
        }
    }
    const game = await host.play(Scene, { frames: 120, ...script });
    trace.save();
    const ends = game.scene.scenes[0].physics.world.bodies.entries.map(
        (/** @type {any} */ { position, velocity, touching }) => ({ position, velocity, touching }));
    files.appendFileSync("ends.jsonl", `${JSON.stringify(ends)}\n`);
}

(async () => {
    for (const name of Object.keys(scenes)) {
        await record(name, name);
    }
    await record("slowScreen", "fall", { delta: () => 1000 / 25 });
    await record("fastScreen", "fall", { delta: () => 1000 / 144 });
    await record("freeStep", "lift", { delta: (/** @type {number} */ n) => 12 + n % 9, arcade: { fixedStep: false } });
    await record("kept", "restart", {}, { keepSeconds: 0.5, where: false });
})();
