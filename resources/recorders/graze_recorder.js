// Records a game for Graze, the 2D collision debugger. For browsers and Node, with no dependencies. MIT licence.
//
//     const trace = new GrazeRecorder({ scene: "level1.tmx" });   // once
//     trace.body("hero", { x, y, w, h });                         // each tick, for all that moves
//     trace.endFrame();                                           // after each tick
//
// Load it with a <script> tag, with require, or with import "./graze_recorder.js".

(function () {
    "use strict";

    /**
     * All other keys go into the trace's header: scene, anchor, y_up, scale, velocity, tick_rate and so on.
     * @typedef {object} Settings
     * @property {string} [file] Where to write ("game.grazetrace"). In Node, "-" is standard output.
     * @property {number} [keepSeconds] Keep only the last seconds, until save(). In a browser it is 30 by default.
     * @property {string} [saveKey] In a browser, the key that calls save() ("F9").
     * @property {(text: string) => void} [write] Takes the text in place of the file.
     */
    /** @typedef {Record<string, unknown>} Fields */
    /** @typedef {Map<string, string>} Written Values as JSON, so that the game may go on changing its own. */
    /**
     * @typedef {object} Frame
     * @property {Written} head Its tick and time.
     * @property {Map<string, Written>} bodies By id.
     * @property {Map<string, string>} cells By place.
     * @property {Map<string, string[]>} lists
     */

    /** @type {any} */
    const host = globalThis;
    const oneFrameOnly = ["teleport", "via"];

    /**
     * Unlike JSON.stringify it keeps NaN and Infinity, which are what one is looking for.
     * @param {unknown} value
     * @returns {string}
     */
    function json(value) {
        if (typeof value === "number") {
            return String(value);
        }
        if (Array.isArray(value)) {
            return `[${value.map(json).join(",")}]`;
        }
        return value !== null && typeof value === "object" ? objectOf(written(value)) : JSON.stringify(value) || "null";
    }

    /**
     * @param {object} fields
     * @returns {Written}
     */
    function written(fields) {
        const given = Object.entries(fields).filter(([, value]) => value !== undefined);
        return new Map(given.map(([key, value]) => [key, json(value)]));
    }

    /** @param {Iterable<[string, string]>} members */
    function objectOf(members) {
        return `{${Array.from(members, ([key, value]) => `${json(key)}:${value}`).join(",")}}`;
    }

    /** @returns {Frame} */
    function emptyFrame() {
        return { head: new Map(), bodies: new Map(), cells: new Map(), lists: new Map() };
    }

    /** @param {Frame} frame */
    function lineOf(frame) {
        const bodies = Array.from(frame.bodies, ([id, fields]) => objectOf([["id", json(id)], ...fields]));
        const members = new Map(frame.head);
        const lists = new Map([["bodies", bodies], ["cells", [...frame.cells.values()]], ...frame.lists]);
        for (const [key, items] of lists) {
            if (items.length > 0) {
                members.set(key, `[${items.join(",")}]`);
            }
        }
        return `${objectOf(members)}\n`;
    }

    /**
     * Makes `next` whole with what lasts of `first`, the frame before it, which is used up.
     * @param {Frame} first
     * @param {Frame} next
     * @returns {Frame}
     */
    function folded(first, next) {
        for (const [id, fields] of first.bodies) {
            oneFrameOnly.forEach((key) => fields.delete(key));
            if (fields.get("gone") === "true" && fields.has("shape")) {
                first.bodies.delete(id);
            }
        }
        for (const [id, fields] of next.bodies) {
            first.bodies.set(id, new Map([...(first.bodies.get(id) || []), ...fields]));
        }
        next.cells.forEach((cell, place) => first.cells.set(place, cell));
        return { ...next, bodies: first.bodies, cells: first.cells };
    }

    /** @param {Fields} fields */
    function shapeOf(fields) {
        const telling = [["r", "circle"], ["points", "polygon"], ["w", "rect"]].find(([key]) => key in fields);
        return fields.shape || (telling && telling[1]);
    }

    /** @returns {any} Node's file system, or nothing in a browser. It is asked for in a way that bundlers let be. */
    function fileSystem() {
        /** @type {any} */
        const own = typeof module === "object" ? module : {};
        if (host.process && host.process.getBuiltinModule) {
            return host.process.getBuiltinModule("fs");
        }
        return own.require ? own.require("fs") : undefined;
    }

    class GrazeRecorder {
        /** @param {Settings & Fields} [options] */
        constructor(options = {}) {
            const { file = "game.grazetrace", keepSeconds, saveKey = "F9", write, ...header } = options;
            this.file = file;
            this.write = write;
            this.files = fileSystem();
            if (this.files && !write && file === "-") {
                // The game goes on when Graze, at the pipe's other end, is closed.
                host.process.stdout.on("error", () => {});
            }
            this.keepSeconds = keepSeconds || (write || this.files ? 0 : 30);
            /** @type {Fields} */
            this.header = header;
            this.started = false;
            this.tick = 0;
            this.frame = emptyFrame();
            /** @type {Frame[]} The first is whole, and the others hold what changed. */
            this.kept = [];
            /** @type {Map<string, Written>} What the trace has said of each id that is in the game. */
            this.known = new Map();
            /** @type {Map<string, number>} The last tick in which each body was recorded. */
            this.lastSeen = new Map();
            if (this.keepSeconds && host.addEventListener) {
                host.addEventListener("keydown", (/** @type {{key: string, repeat: boolean}} */ event) => {
                    if (event.key === saveKey && !event.repeat) {
                        this.save();
                    }
                });
            }
            this.restart();
        }

        /**
         * Records something that moves. It is gone from the first frame that leaves it out.
         * Give x, y and w, h or r or points; for an object of the level, x and y alone.
         * @param {string | number} id
         * @param {Fields} fields Also vx, vy, angle, grounded, teleport, via, solid, and any other field of an object.
         */
        body(id, fields) {
            this.lastSeen.set(String(id), this.tick);
            this._update(String(id), fields);
        }

        /**
         * Records a part of the level, which stays until it is removed. Call it again when the part moves.
         * @param {string | number} id
         * @param {Fields} fields As for a body. It is solid unless it says solid: false.
         */
        wall(id, fields) {
            this._update(String(id), { ...fields, static: true });
        }

        /** @param {string | number} id A wall, or an object of the level. */
        remove(id) {
            const key = String(id);
            this.known.delete(key);
            this.lastSeen.delete(key);
            this._entry(key).set("gone", "true");
        }

        /**
         * @param {string | number} a The body.
         * @param {string | number} b An id, a layer or any label.
         * @param {Fields} [fields] With normal: [x, y], the way that `a` is pushed, it is a block; else a touch.
         */
        contact(a, b, fields = {}) {
            this._add("contacts", { a, b, ...fields });
        }

        /**
         * @param {string} type "death", "goal", "jump", "damage", or a word of your own.
         * @param {Fields} [fields] Such as a and b.
         */
        event(type, fields = {}) {
            this._add("events", { type, ...fields });
        }

        /** @param {...string} keys Those held in this tick: "left", "right", "up", "down", "jump" or your own. */
        input(...keys) {
            keys.forEach((key) => this._add("input", key));
        }

        /** @param {string} text */
        log(text) {
            this._add("log", String(text));
        }

        /**
         * Draws a shape in this frame, such as a ray: { shape: "polyline", points: [[x1, y1], [x2, y2]] }.
         * @param {string} label
         * @param {Fields} fields
         */
        mark(label, fields) {
            this._add("marks", { label, ...fields, shape: shapeOf(fields) || "point" });
        }

        /**
         * @param {string} layer
         * @param {number} column
         * @param {number} row
         * @param {string} glyph What the cell is from now on: "." is empty and "#" a wall.
         */
        cell(layer, column, row, glyph) {
            this.frame.cells.set(json([layer, column, row]), json([layer, column, row, glyph]));
        }

        /** @param {number} [time] Seconds since any start, if the time step varies. */
        endFrame(time) {
            for (const [id, tick] of this.lastSeen) {
                if (tick < this.tick) {
                    this.remove(id);
                }
            }
            const frame = this.frame;
            frame.head = written({ tick: this.tick++, time });
            this.frame = emptyFrame();
            if (!this.keepSeconds) {
                this._put(lineOf(frame));
                return;
            }
            this.kept.push(frame);
            while (this.kept.length > 1 && this._secondsAt(frame) - this._secondsAt(this.kept[0]) > this.keepSeconds) {
                this.kept.splice(0, 2, folded(this.kept[0], this.kept[1]));
            }
        }

        /**
         * Begins another run, after a restart or in the next room. Record the walls again.
         * @param {Fields} [header] What changes in the header, such as scene.
         */
        restart(header = {}) {
            this.header = { graze_trace: 1, ...this.header, ...header };
            this.tick = 0;
            this.frame = emptyFrame();
            this.kept = [];
            this.known.clear();
            this.lastSeen.clear();
            if (!this.keepSeconds) {
                this._put(`${json(this.header)}\n`);
            }
        }

        /** Writes the kept seconds over the file. A browser downloads them. */
        save() {
            if (this.keepSeconds) {
                this.started = false;
                this._put(`${json(this.header)}\n${this.kept.map(lineOf).join("")}`);
            }
        }

        /** @param {Frame} frame */
        _secondsAt(frame) {
            const rate = Number(this.header.tick_rate || 60);
            return Number(frame.head.get("time") || Number(frame.head.get("tick")) / rate);
        }

        /** @param {string} id */
        _entry(id) {
            const entry = this.frame.bodies.get(id) || new Map();
            this.frame.bodies.set(id, entry);
            return entry;
        }

        /**
         * Writes only what has changed.
         * @param {string} id
         * @param {Fields} given
         */
        _update(id, given) {
            const { width, height, ...rest } = given;
            const fields = width === undefined ? rest : { w: width, h: height, ...rest };
            const now = written({ ...fields, shape: shapeOf(fields), gone: false });
            let known = this.known.get(id);
            if (!known || (now.has("shape") && now.get("shape") !== known.get("shape"))) {
                known = new Map();
                this.known.set(id, known);
            }
            for (const [key, value] of now) {
                if (oneFrameOnly.includes(key) ? value !== "false" : value !== known.get(key)) {
                    known.set(key, value);
                    this._entry(id).set(key, value);
                }
            }
        }

        /**
         * @param {string} key
         * @param {unknown} item
         */
        _add(key, item) {
            const items = this.frame.lists.get(key) || [];
            items.push(json(item));
            this.frame.lists.set(key, items);
        }

        /** @param {string} text It is written at once, so that a crash loses nothing. */
        _put(text) {
            if (this.write) {
                this.write(text);
            } else if (!this.files) {
                const link = host.document.createElement("a");
                link.href = host.URL.createObjectURL(new host.Blob([text], { type: "application/octet-stream" }));
                link.download = this.file;
                link.click();
                host.setTimeout(() => host.URL.revokeObjectURL(link.href), 60000);
            } else if (this.file === "-") {
                host.process.stdout.write(text);
            } else {
                this.files.writeFileSync(this.file, text, { flag: this.started ? "a" : "w" });
            }
            this.started = true;
        }
    }

    host.GrazeRecorder = GrazeRecorder;
    if (typeof module === "object") {
        module.exports = GrazeRecorder;
    }
})();
