// A small platformer with the usual collision bugs, played by a script. It writes buggy-game.grazetrace:
//
//     node buggy-game.js > buggy-game.grazetrace

"use strict";

const GrazeRecorder = require("../recorders/graze_recorder.js");

/** @typedef {{x: number, y: number, w: number, h: number}} Box */
/** @typedef {Box & {id: string, cell?: number[]}} Thing */
/** @typedef {Box & {id: string, vx: number, vy: number, grounded: boolean}} Body */

const rows = [
    "#..................#",
    "#..................#",
    "#..................#",
    "#..........#########",
    "#..................#",
    "#..................#",
    "#..................#",
    "#..................#",
    "#..................#",
    "#..................#",
    "#..................#",
    "#..................#",
    "#..................#",
    "#..................#",
    "####################",
];
const bridge = { id: "bridge", x: 96, y: 168, w: 112, h: 8 };
const coin = { id: "coin", x: 260, y: 36, w: 6, h: 6 };
const beam = { id: "beam", x: 112, y: 148, w: 80, h: 2 };
const exit = { id: "exit", x: 20, y: 200, w: 12, h: 24 };

/** @type {Thing[]} */
const solids = [bridge];
rows.forEach((glyphs, row) => [...glyphs].forEach((glyph, column) => {
    if (glyph === "#") {
        solids.push({ id: "map", cell: [column, row], x: 16 * column, y: 16 * row, w: 16, h: 16 });
    }
}));

const trace = new GrazeRecorder({
    file: "-",
    scene: {
        graze: 1,
        name: "A buggy game",
        layers: [{ id: "map", patches: [{ rows }] }],
        objects: [
            { ...bridge, shape: "rect" },
            { ...coin, shape: "rect", solid: false, color: "#e0b020" },
            { ...beam, shape: "rect", solid: false, deadly: true },
            { ...exit, shape: "rect", solid: false, goal: true },
        ],
    },
});

/**
 * How far two boxes are in each other on x and on y.
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
    return [Math.min(a.x + a.w - b.x, b.x + b.w - a.x), Math.min(a.y + a.h - b.y, b.y + b.h - a.y)];
}

/**
 * The bugs: it tests only where the move ends, and pushes out of each cell by itself, the shortest way.
 * @param {Body} body
 * @param {number} skin How far it is lifted off a floor "to be safe", only to fall back.
 */
function move(body, skin) {
    body.vy += 1.5;
    body.x += body.vx;
    body.y += body.vy;
    body.grounded = false;
    for (const solid of solids) {
        const [x, y] = overlap(body, solid);
        if (x <= 0 || y <= 0) {
            continue;
        }
        const normal = x < y ? [body.x + body.w / 2 < solid.x + solid.w / 2 ? -1 : 1, 0]
            : [0, body.y + body.h / 2 < solid.y + solid.h / 2 ? -1 : 1];
        body.x += normal[0] * x;
        body.y += normal[1] * (y + skin);
        if (normal[1] !== 0) {
            body.vy = 0;
            body.grounded = normal[1] < 0;
        }
        trace.contact(body.id, solid.id, { normal, depth: Math.min(x, y), cell: solid.cell });
    }
}

/** @param {Body} body */
function record({ id, x, y, w, h, vx, vy, grounded }) {
    trace.body(id, { x, y, w, h, vx, vy, grounded });
}

const hero = { id: "hero", x: 284, y: 34, w: 12, h: 14, vx: 0, vy: 0, grounded: true };
const crate = { id: "crate", x: 258, y: 150, w: 12, h: 12, vx: 0, vy: 0, grounded: false };
let pickups = [coin, beam, exit];
let stuckFor = 0;

record(hero);
record(crate);
trace.endFrame();
for (let tick = 1; tick < 400 && pickups.includes(exit); ++tick) {
    trace.input("left");
    hero.vx = tick < 60 ? -1 : -2;
    if (stuckFor === 20) {
        trace.input("jump");
        trace.event("jump", { a: "hero" });
        trace.log("stuck on a flat floor, so the player jumps");
        hero.vy = -8;
    }
    const before = hero.x;
    move(hero, 0);
    move(crate, 1.75);
    stuckFor = hero.x === before ? stuckFor + 1 : 0;
    for (const thing of pickups.filter((other) => Math.min(...overlap(hero, other)) > 0)) {
        trace.contact("hero", thing.id);
        trace.event(thing === exit ? "goal" : "pickup", { a: "hero", b: thing.id });
        trace.remove(thing.id);
        pickups = pickups.filter((other) => other !== thing);
    }
    if (!hero.grounded) {
                const foot = { x: hero.x + hero.w / 2, y: hero.y + hero.h };
        trace.mark("ground ray", { shape: "polyline", ...foot, points: [[0, 0], [0, 4]] });
    }
    record(hero);
    record(crate);
    trace.endFrame();
}
