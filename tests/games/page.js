// Loads the recorder as a page's <script> does, with no module and no files, and prints what F9 downloads.

"use strict";

/** @type {any} */
const host = globalThis;
const own = host.process.mainModule; // Its require needs no type declarations of Node or Phaser.
const source = own.require("fs").readFileSync(host.process.argv[2], "utf8");

/** @type {Record<string, (event: {key: string}) => void>} */
const listeners = {};
const link = { href: new host.Blob([]), download: "", click: () => link.href.text().then(host.console.log) };
const page = {
    addEventListener: (/** @type {string} */ type, /** @type {() => void} */ listener) => (listeners[type] = listener),
    document: { createElement: () => link },
    Blob: host.Blob,
    URL: { createObjectURL: (/** @type {unknown} */ blob) => blob },
    setTimeout: () => 0,
};
own.require("vm").runInNewContext(`${source}
    const trace = new GrazeRecorder();
    trace.wall("plank", { x: 100, y: 60, w: 60, h: 4 });
    for (let tick = 0; tick < 2000; ++tick) {
        trace.body("hero", { x: 120, y: tick < 100 || tick >= 1990 ? 72 : 46, w: 12, h: 12 });
        trace.endFrame();
    }`, page);
listeners.keydown({ key: "a" });
listeners.keydown({ key: "F9" });
