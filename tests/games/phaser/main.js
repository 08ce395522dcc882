// Plays the game in Node: node main.js [bug]

"use strict";

/** @type {any} */
const host = globalThis;
host.PLANTED = host.process.argv[2] === "bug";
["./headless.js", "./player.js", "../../../resources/recorders/graze_recorder.js", "./game.js"].forEach(
    (name) => host.process.mainModule.require(name));
