// Runs the real Phaser in Node, on as much of a page as it asks for. NODE_PATH must lead to Phaser.

"use strict";

/** @type {any} */
const host = globalThis;
const own = host.process.mainModule; // Its require needs no type declarations of Node or Phaser.
const nothing = () => {};

/** @returns {any} */
function element() {
    const pixels = () => ({ data: [0, 0, 0, 0] });
    const context = new Proxy({}, { get: (_, name) => (name === "getImageData" ? pixels : nothing), set: () => true });
    return {
        style: {},
        getContext: (/** @type {string} */ type) => (type === "2d" ? context : null),
        getBoundingClientRect: () => ({ left: 0, top: 0, width: 0, height: 0 }),
        appendChild: nothing,
        addEventListener: nothing,
    };
}

class Image {
    constructor() {
        this.width = this.height = 32;
        this.onload = nothing;
    }

    set src(/** @type {string} */ _) {
        host.setImmediate(() => this.onload());
    }
}

const events = new host.EventTarget();
own.require("events").setMaxListeners(0, events);
const document = { ...element(), readyState: "complete", createElement: element, getElementById: nothing };
Object.defineProperty(host, "navigator", { value: { userAgent: "", appVersion: "" } });
Object.assign(host, {
    window: host,
    document: { ...document, body: element(), documentElement: element() },
    screen: {},
    Image,
    HTMLCanvasElement: class {},
    HTMLVideoElement: class {},
    Element: class {},
    CanvasRenderingContext2D: class {},
    requestAnimationFrame: nothing,
    cancelAnimationFrame: nothing,
    addEventListener: events.addEventListener.bind(events),
    removeEventListener: events.removeEventListener.bind(events),
    dispatchEvent: events.dispatchEvent.bind(events),
});
host.Phaser = own.require("phaser/dist/phaser.js");

module.exports = host.Phaser;
