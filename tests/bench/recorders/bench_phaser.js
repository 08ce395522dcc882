// What the JavaScript recorder adds to a frame of 100 moving bodies in Phaser, in CPU time:
//
//     NODE_PATH=build/phaser/node_modules node tests/bench/recorders/bench_phaser.js

"use strict";

/** @type {any} */
const host = globalThis;
const main = host.process.mainModule; // Its require needs no type declarations of Node or Phaser.
const [fs, os, childProcess] = ["fs", "os", "child_process"].map((name) => main.require(name));
const [bodies, warmUp, frames, rounds] = [100, 600, 2400, 3];

/**
 * Sprites that run and hop in a room of tiles. The game gives each of them another velocity in every frame.
 * @param {(scene: object) => void} adopt
 */
function crowd(adopt) {
    const isWall = (/** @type {number} */ x, /** @type {number} */ y) => x % 59 === 0 || y % 6 === 5;
    const data = Array.from({ length: 30 }, (_, y) => Array.from({ length: 60 }, (_, x) => (isWall(x, y) ? 0 : -1)));
    let frame = 0;
    return class extends host.Phaser.Scene {
        create() {
            adopt(this);
            const map = this.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
            const layer = map.createLayer(0, map.addTilesetImage("tiles", "__DEFAULT")).setCollision(0);
            this.runners = this.physics.add.group();
            for (let i = 0; i < bodies; ++i) {
                Object.assign(this.runners.create(200 + 5 * i, 40 + 96 * (i % 5)), { mood: "calm", hops: 0 });
            }
            this.physics.add.collider(this.runners, layer);
        }

        update() {
            ++frame;
            this.runners.getChildren().forEach((/** @type {any} */ runner, /** @type {number} */ i) => {
                runner.setVelocityX(80 * Math.sin(frame / 40 + i));
                if ((frame + i) % 90 === 0) {
                    runner.setVelocityY(-200);
                    ++runner.hops;
                }
            });
        }
    };
}

/**
 * @param {string} mode "bare", "where" or "no-where".
 * @param {string} file
 */
async function printFrameTime(mode, file) {
    ["headless.js", "player.js"].forEach((name) => main.require(`../../games/phaser/${name}`));
    const recorder = main.require("../../../resources/recorders/graze_recorder.js");
    const settings = { file, where: mode === "where" };
    const adopt = (/** @type {object} */ scene) => mode === "bare" || recorder.record(scene, settings);
    let start = host.process.cpuUsage();
    const keys = (/** @type {number} */ frame) => {
        start = frame === warmUp ? host.process.cpuUsage() : start;
        return [];
    };
    await host.play(crowd(adopt), { frames: warmUp + frames, keys });
    const { user, system } = host.process.cpuUsage(start);
    host.console.log((user + system) / 1000 / frames);
}

/** Each game has a process of its own, since a hooked body slows Phaser's code for the others too. */
function compare() {
    const folder = fs.mkdtempSync(`${os.tmpdir()}/graze-`);
    const timeOf = (/** @type {string} */ mode) =>
        Number(childProcess.execFileSync(host.process.execPath, [main.filename, mode, `${folder}/game.grazetrace`]));
    const [bare, on, off] = ["bare", "where", "no-where"].map(
        (mode) => Math.min(...Array.from({ length: rounds }, () => timeOf(mode))));
    fs.rmSync(folder, { recursive: true });
    host.console.log(`Phaser, ${bodies} bodies: ${(on - bare).toFixed(2)} ms a frame with where, ` +
        `${(off - bare).toFixed(2)} without, on top of the game's own ${bare.toFixed(2)}`);
}

if (host.process.argv.length > 2) {
    printFrameTime(host.process.argv[2], host.process.argv[3]);
} else {
    compare();
}
