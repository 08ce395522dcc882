// A small platformer with the usual collision bugs, played by a script. It writes buggy-game.grazetrace:
//
//     node buggy-game.js > buggy-game.grazetrace

"use strict";

const GrazeRecorder = require("../recorders/graze_recorder.js");

/** @typedef {{x: number, y: number, w: number, h: number}} Box */
/** @typedef {Box & {id: string, cell?: number[]}} Thing */
/** @typedef {Box & {id: string, vx: number, vy: number, grounded: boolean, state: string}} Body */

const rows = [
    "#..................#...............#",
    "#..................#...............#",
    "#..................#...............#",
    "#..........#########...............#",
    "#..................#######.........#",
    "#..................#...............#",
    "#..................#...............#",
    "#..................#...............#",
    "#..................#...............#",
    "#..................#...............#",
    "#..................#...............#",
    "#..................#...............#",
    "#..................#......##.......#",
    "#..................#......##.......#",
    "####################################",
];
const bridge = { id: "bridge", x: 96, y: 168, w: 112, h: 8 };
const coin = { id: "coin", x: 260, y: 36, w: 6, h: 6 };
const beam = { id: "beam", x: 112, y: 148, w: 80, h: 2 };
const exit = { id: "exit", x: 20, y: 200, w: 12, h: 24 };
const spike = { id: "spike", x: 532, y: 216, w: 12, h: 8 };
const lift = { id: "lift", x: 328, y: 128, w: 48, h: 8 };

/** @type {Thing[]} */
const solids = [bridge];
rows.forEach((glyphs, row) => [...glyphs].forEach((glyph, column) => {
    if (glyph === "#") {
        solids.push({ id: "map", cell: [column, row], x: 16 * column, y: 16 * row, w: 16, h: 16 });
    }
}));

const trace = new GrazeRecorder({
    file: "-",
    source_root: ".",
    scene: {
        graze: 1,
        name: "A buggy game",
        layers: [{ id: "map", patches: [{ rows }] }],
        objects: [
            { ...bridge, shape: "rect" },
            { ...coin, shape: "rect", solid: false, color: "#e0b020" },
            { ...beam, shape: "rect", solid: false, deadly: true },
            { ...exit, shape: "rect", solid: false, goal: true },
            { ...spike, shape: "rect", solid: false, deadly: true },
            { ...lift, shape: "rect" },
            { id: "ramp", shape: "polygon", x: 440, y: 100, points: [[0, 0], [120, 60], [0, 60]] },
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
    trace.body(body.id, body);
}

/**
 * @param {string} id
 * @param {number} x
 * @param {number} y
 * @param {number} h
 * @returns {Body}
 */
function bodyAt(id, x, y, h = 12) {
    return { id, x, y, w: 12, h, vx: 0, vy: 0, grounded: true, state: "idle" };
}

/** @param {Box} box */
function solidIn(box) {
    return solids.find((solid) => Math.min(...overlap(box, solid)) > 0);
}

/**
 * A pop: it moves on both axes, and takes whatever it is then in for a floor.
 * @param {Body} robot
 */
function moveRobot(robot) {
    robot.vx = robot.x < 428 ? 1 : 0;
    robot.state = robot.vx > 0 ? "walk" : "idle";
    robot.x += robot.vx;
    robot.y += 1;
    const wanted = [robot.x, robot.y];
    for (let solid = solidIn(robot); solid; solid = solidIn(robot)) {
        robot.y = solid.y - robot.h; // Even if it came from the side.
        if (!solidIn(robot)) {
            trace.contact(robot.id, solid.id, { normal: [0, -1], cell: solid.cell });
        }
    }
    trace.body(robot.id, { ...robot, wanted });
}

/**
 * Lost footing: it keeps to whole px, so a fall of less than one never reaches the floor.
 * @param {Body} guard
 */
function moveGuard(guard) {
    guard.vy += 0.5;
    guard.y += Math.trunc(guard.vy);
    const floor = solidIn(guard);
    guard.grounded = floor !== undefined;
    guard.state = guard.grounded ? "idle" : "fall";
    if (floor) {
        guard.y = floor.y - guard.h;
        guard.vy = 0;
    }
    trace.body(guard.id, guard);
}

/**
 * A build-up: the floor stops it, but not its speed.
 * @param {Body} slime
 */
function moveSlime(slime) {
    slime.vx = slime.y < 60 ? 1 : 0;
    slime.vy = Math.min(slime.vy + 0.125, 7);
    slime.x += slime.vx;
    slime.y += slime.vy;
    const floor = solidIn(slime);
    slime.grounded = floor !== undefined;
    slime.y = floor ? floor.y - slime.h : slime.y;
    trace.body(slime.id, slime);
}

/**
 * A slip: the lift's move is rounded before it is passed on.
 * @param {Body} rider
 */
function moveLift(rider) {
    const step = lift.x < 360 ? 1.25 : 0;
    lift.x += step;
    trace.wall(lift.id, { x: lift.x, y: lift.y });
    rider.x += Math.floor(step);
    trace.body(rider.id, rider);
}

/**
 * A phantom: the spike is tested with its sprite, which is larger. And a warp: the respawn has no `teleport`.
 * @param {Body} mouse
 */
function moveMouse(mouse) {
    mouse.x = mouse.state === "dead" ? 452 : mouse.x + 0.5;
    mouse.vx = 0.5;
    mouse.state = "run";
    if (Math.min(...overlap(mouse, { x: spike.x - 8, y: spike.y - 8, w: 28, h: 16 })) > 0) {
        trace.contact(mouse.id, spike.id);
        mouse.state = "dead";
    }
    trace.body(mouse.id, mouse);
}

/**
 * A hop: nothing keeps it on the ramp, which falls away faster than it begins to fall.
 * @param {Body} sled
 */
function moveSled(sled) {
    sled.vx = sled.x < 546 ? 1 : 0;
    sled.vy += 0.125;
    sled.x += sled.vx;
    sled.y += sled.vy;
    const top = 100 + (sled.x - 440) / 2 - sled.h;
    sled.grounded = sled.y >= top;
    if (sled.grounded) {
        [sled.y, sled.vy] = [top, 0];
    }
    trace.body(sled.id, sled);
}

/**
 * Born inside: a shot starts in its wall. And a drift: its place is cut to whole px, so it flies too fast.
 * @param {Body} shot
 */
function moveShot(shot) {
    trace.body(shot.id, shot);
    shot.x = Math.floor(shot.x + shot.vx);
}

const hero = bodyAt("hero", 284, 34, 14);
const crate = { ...bodyAt("crate", 258, 150), grounded: false };
const [robot, guard, slime] = [bodyAt("robot", 364, 212), bodyAt("guard", 326, 212), bodyAt("slime", 324, 52)];
const [rider, mouse] = [bodyAt("rider", 358, 116), { ...bodyAt("mouse", 452, 216, 8), w: 8 }];
const sled = bodyAt("sled", 440, 88);
const shot = { ...bodyAt("shot", 561, 24, 4), w: 4, vx: -2.25, grounded: false };
let pickups = [coin, beam, exit];
let stuckFor = 0;

for (const body of [hero, crate, robot, guard, slime, rider, mouse, sled]) {
    trace.body(body.id, body);
}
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
    hero.state = stuckFor > 0 ? "stuck" : "run";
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
    moveRobot(robot);
    moveGuard(guard);
    moveSlime(slime);
    moveLift(rider);
    moveMouse(mouse);
    moveSled(sled);
    if (shot.x > 324) {
        moveShot(shot);
    }
    trace.endFrame();
}
