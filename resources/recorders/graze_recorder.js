// Records a game for Graze, the 2D collision debugger. For browsers and Node, with no dependencies. MIT licence.
//
// A Phaser 3 scene with Arcade physics, first thing in its create():
//
//     GrazeRecorder.record(this);
//
// Any other game:
//
//     const trace = new GrazeRecorder({ scene: "level1.tmx" });   // once
//     trace.body("hero", { x, y, w, h });                         // each tick, for all that moves
//     trace.endFrame();                                           // after each tick
//
// Load it with a <script> tag, with require, or with import "./graze_recorder.js". Each makes GrazeRecorder a global.

(function () {
    "use strict";

    /**
     * All other keys go into the trace's header: scene, anchor, y_up, scale, velocity, tick_rate and so on.
     * @typedef {object} Settings
     * @property {string} [file] Where to write ("game.grazetrace"). In Node, "-" is standard output.
     * @property {number} [keepSeconds] Keep only the last seconds, until save(). In a browser it is 30 by default.
     * @property {string} [saveKey] In a browser, the key that calls save() ("F9").
     * @property {boolean} [where] Whether to record the game's own lines (true).
     * @property {(text: string) => void} [write] Takes the text in place of the file.
     */
    /** @typedef {Record<string, any>} Fields */
    /** @typedef {string | number | object} Id After record(), also a game object or its body. */
    /** @typedef {Iterable<number> | ((number: number) => boolean) | number} Numbers Those listed, or a test. */
    /** @typedef {{x: number, y: number, w: number, h: number}} Box */

    /** @type {any} */
    const host = globalThis;
    const inNode = Boolean(host.process && host.process.versions && host.process.versions.node);
    const defaultFile = "game.grazetrace";

    // Messages

    /** @type {Set<string>} */
    const said = new Set();

    /** @param {string} text It is said once, since most faults come back in every frame. */
    function warn(text) {
        if (!said.has(text) && host.console) {
            said.add(text);
            host.console.warn(`Graze: ${text}`);
        }
    }

    /** @type {Map<object, string>} What to say of a recorder or a file if Node ends now. */
    const lastWords = new Map();
    if (inNode) {
        host.process.once("exit", () => lastWords.forEach(warn));
    }

    // Values

    /**
     * Unlike JSON.stringify it keeps NaN and Infinity, which are what one is looking for.
     * @param {any} value
     * @param {number} [depth] How many levels are left, so that a cycle ends.
     * @returns {string}
     */
    function json(value, depth = 12) {
        if (typeof value === "number") {
            return numberText(value);
        }
        if (typeof value === "boolean" || typeof value === "bigint") {
            return `${value}`;
        }
        if (value === null || typeof value !== "object" || depth === 0) {
            return typeof value === "string" ? quoted(value) : "null";
        }
        let text = "";
        if (isList(value)) {
            for (let i = 0; i < value.length; ++i) {
                text += (i ? "," : "") + json(value[i], depth - 1);
            }
            return `[${text}]`;
        }
        for (const key of Object.keys(value)) {
            if (value[key] !== undefined) {
                text += `${text ? "," : ""}${quoted(key)}:${json(value[key], depth - 1)}`;
            }
        }
        return `{${text}}`;
    }

    /** @type {string[]} Such as ".25", by ten-thousandths. */
    const decimals = new Array(1e4).fill("");

    /** @param {number} value As String does it, but several times as fast for one with up to four decimals. */
    function numberText(value) {
        const size = Math.round(Math.abs(value) * 1e4);
        const part = size % 1e4;
        if (part === 0 || size > 1e12 || size / 1e4 !== Math.abs(value)) {
            return `${value}`;
        }
        decimals[part] = decimals[part] || `${part / 1e4}`.slice(1);
        return `${value < 0 ? "-" : ""}${((size - part) / 1e4) | 0}${decimals[part]}`;
    }

    /** @type {Map<string, string>} The same few keys, ids and lines come in every frame. */
    const quotes = new Map();

    /** @param {string} text */
    function quoted(text) {
        let result = quotes.get(text);
        if (result === undefined) {
            if (quotes.size > 5000) {
                quotes.clear();
            }
            result = JSON.stringify(text);
            quotes.set(text, result);
        }
        return result;
    }

    /** @param {unknown} value */
    function isList(value) {
        return Array.isArray(value) || ArrayBuffer.isView(value);
    }

    /** @param {unknown} value */
    function isScalar(value) {
        return typeof value === "number" || typeof value === "string" || typeof value === "boolean";
    }

    /**
     * What is worth keeping of a value of the game's own: not its functions, nor the objects that it points at.
     * @param {any} value
     * @param {number} depth
     * @returns {unknown}
     */
    function dataOf(value, depth) {
        if (value === null || typeof value !== "object") {
            return value === null || isScalar(value) ? value : undefined;
        }
        if (depth > 0 && isList(value)) {
            return Array.from(value.slice(0, 64), (item) => dataOf(item, depth - 1));
        }
        if (depth > 0 && value.constructor === Object) {
            return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, dataOf(item, depth - 1)]));
        }
        return typeof value.x === "number" ? { x: value.x, y: value.y } : undefined;
    }

    /** @param {any} point [x, y] or {x, y}. */
    function pairOf(point) {
        return point && point.x !== undefined ? [point.x, point.y] : point;
    }

    /** @param {any} points Pairs, or x, y, x, y in one list. */
    function pairsOf(points) {
        if (!isList(points)) {
            return points;
        }
        if (typeof points[0] !== "number") {
            return points.map(pairOf);
        }
        return Array.from({ length: points.length / 2 }, (_, i) => [points[2 * i], points[2 * i + 1]]);
    }

    const frameOnlyKeys = new Set(["teleport", "via", "wanted", "where"]);
    const formatKeys = new Set([...frameOnlyKeys, ...`x y vx vy angle health grounded gone static shape w h r base
        points motion solid one_way deadly damage goal opens needs leads_to climbable speed_factor friction spring
        conveyor checkpoint pickup crumble stomp hurtbox marker tags ignores color visible locked imported
        properties`.split(/\s+/)]);
    const otherNames = new Set(["id", "width", "height", "radius"]);
    const vectorNames = new Set(["position", "pos", "velocity", "vel"]);
    const getterKeys = ["x", "y", "w", "h", "r", "vx", "vy", "points", "grounded"];

    /**
     * A game's own object in the format's terms.
     * @param {Fields} given
     * @returns {Fields}
     */
    function fieldsOf(given) {
        /** @type {Fields} */
        const fields = {};
        for (const key of Object.keys(given)) {
            if (formatKeys.has(key)) {
                fields[key] = key === "properties" ? { ...fields.properties, ...given.properties } : given[key];
            } else if (!otherNames.has(key) && !(vectorNames.has(key) && typeof given[key] === "object")) {
                const data = dataOf(given[key], 2);
                if (data !== undefined) {
                    fields.properties = fields.properties || {};
                    fields.properties[key] = data;
                }
            }
        }
        if (given.constructor !== Object) {
            getterKeys.forEach((key) => offer(fields, key, given[key]));
        }
        offerVector(fields, "x", "y", given.position || given.pos);
        offerVector(fields, "vx", "vy", given.velocity || given.vel);
        offer(fields, "w", given.width);
        offer(fields, fields.w === undefined ? "height" : "h", given.height); // A spike has a height.
        offer(fields, "r", fields.w === undefined ? given.radius : undefined);
        offer(fields, "shape", shapeOf(fields));
        return withPairs(fields);
    }

    /**
     * @param {Fields} fields
     * @param {string} key
     * @param {unknown} value It counts only if the key has none yet.
     */
    function offer(fields, key, value) {
        if (value !== undefined && fields[key] === undefined) {
            fields[key] = value;
        }
    }

    /**
     * @param {Fields} fields
     * @param {string} xKey
     * @param {string} yKey
     * @param {unknown} vector
     */
    function offerVector(fields, xKey, yKey, vector) {
        const pair = pairOf(vector);
        if (isList(pair)) {
            offer(fields, xKey, pair[0]);
            offer(fields, yKey, pair[1]);
        }
    }

    const pairKeys = ["wanted", "normal", "point", "offset", "cell"];
    const pairListKeys = ["points", "via"];

    /** @param {Fields} fields It is changed. */
    function withPairs(fields) {
        for (const key in fields) {
            if (typeof fields[key] === "object" && pairKeys.includes(key)) {
                fields[key] = pairOf(fields[key]);
            } else if (typeof fields[key] === "object" && pairListKeys.includes(key)) {
                fields[key] = pairsOf(fields[key]);
            }
        }
        return fields;
    }

    /** @param {Fields} fields */
    function shapeOf({ r, points, w }) {
        return r !== undefined ? "circle" : points !== undefined ? "polygon" : w !== undefined ? "rect" : undefined;
    }

    // Frames

    /**
     * What a frame says of one id. All is held as JSON, so that the game may go on changing its own values.
     * @typedef {object} Entry
     * @property {Record<string, string>} fields An empty one is left out.
     * @property {string} motion An engine's place, velocity and footing as whole members, which is quicker.
     * @property {string} once Likewise, its members that hold for this frame only.
     */

    class Frame {
        constructor() {
            this.tick = 0;
            /** @type {number | undefined} */
            this.time = undefined;
            /** @type {Map<string, Entry>} By id. */
            this.bodies = new Map();
            /** @type {Map<string, string>} By place. */
            this.cells = new Map();
            /** @type {Map<string, string[]>} */
            this.lists = new Map();
        }

        /** @param {string} id */
        entry(id) {
            let entry = this.bodies.get(id);
            if (!entry) {
                entry = { fields: {}, motion: "", once: "" };
                this.bodies.set(id, entry);
            }
            return entry;
        }

        /**
         * @param {string} key
         * @param {string} item
         */
        add(key, item) {
            const items = this.lists.get(key);
            if (items) {
                items.push(item);
            } else {
                this.lists.set(key, [item]);
            }
        }

        /** @param {Frame} first The frame before, which is used up. What lasts of it makes this one whole. */
        absorb(first) {
            for (const [id, entry] of first.bodies) {
                entry.once = "";
                frameOnlyKeys.forEach((key) => entry.fields[key] && (entry.fields[key] = ""));
                if (entry.fields.gone === "true" && entry.fields.shape) {
                    first.bodies.delete(id);
                }
            }
            this.bodies.forEach(({ fields, motion, once }, id) => {
                const entry = first.entry(id);
                Object.assign(entry.fields, fields);
                entry.motion = motion || entry.motion;
                entry.once = once;
            });
            this.cells.forEach((cell, place) => first.cells.set(place, cell));
            this.bodies = first.bodies;
            this.cells = first.cells;
        }

        line() {
            /** @type {string[]} */
            const bodies = [];
            this.bodies.forEach(({ fields, motion, once }, id) => {
                let text = `{"id":${quoted(id)}${motion}`;
                for (const key in fields) {
                    text += fields[key] && `,"${key}":${fields[key]}`;
                }
                bodies.push(`${text}${once}}`);
            });
            let text = `{"tick":${this.tick}${this.time === undefined ? "" : `,"time":${json(this.time)}`}`;
            new Map([["bodies", bodies], ["cells", [...this.cells.values()]], ...this.lists]).forEach((items, key) => {
                text += items.length > 0 ? `,"${key}":[${items.join(",")}]` : "";
            });
            return `${text}}\n`;
        }
    }

    // Output

    /** @type {any} Node's file system. It is asked for in ways that bundlers let be. */
    let files = undefined;
    /** @type {Promise<void> | undefined} An ES module under Node before 20.16 gets it only after the game's start. */
    let filesToCome = undefined;
    if (inNode) {
        /** @type {any} */
        const own = typeof module === "object" ? module : {};
        const name = ["node", "fs"].join(":");
        if (host.process.getBuiltinModule) {
            files = host.process.getBuiltinModule(name);
        } else if (own.require) {
            files = own.require(name);
        } else {
            filesToCome = import(/* webpackIgnore: true */ /* @vite-ignore */ name).then((loaded) => {
                files = loaded;
            }, () => warn("Node's file system is out of reach. Rename the recorder to graze_recorder.cjs."));
        }
    }

    /** A file, standard output, a download, or the game's own function. */
    class Output {
        /**
         * @param {string} file
         * @param {((text: string) => void) | undefined} write
         */
        constructor(file, write) {
            this.file = file;
            this.write = write;
            /** @type {[string, boolean][]} */
            this.waiting = [];
            this.failed = false;
            if (inNode && !write && file === "-") {
                // The game goes on when Graze, at the pipe's other end, is closed.
                host.process.stdout.on("error", () => {});
            }
        }

        /**
         * @param {string} text It is written at once, so that a crash loses nothing.
         * @param {boolean} anew Whether it replaces what the file holds.
         */
        put(text, anew) {
            if (this.write) {
                this.write(text);
            } else if (!inNode) {
                this._download(text);
            } else if (this.file === "-") {
                host.process.stdout.write(text);
            } else if (files || !filesToCome) {
                this._catchUp();
                this._store(text, anew);
            } else if (this.waiting.push([text, anew]) === 1) {
                lastWords.set(this, `${this.file} was not written, since the game ended before this Node gave an ES ` +
                    "module its file system. Rename the recorder to graze_recorder.cjs, or use Node 20.16 or later.");
                filesToCome.then(() => files && this._catchUp());
            }
        }

        _catchUp() {
            this.waiting.splice(0).forEach(([text, anew]) => this._store(text, anew));
            lastWords.delete(this);
        }

        /**
         * @param {string} text
         * @param {boolean} anew
         */
        _store(text, anew) {
            if (this.failed && !anew) {
                return;
            }
            try {
                files.writeFileSync(this.file, text, { flag: anew ? "w" : "a" });
                this.failed = false;
            } catch (error) {
                this.failed = true;
                warn(`${this.file} cannot be written (${/** @type {any} */ (error).code}). ` +
                    'Set "file" to a path in a folder that exists and may be written to.');
            }
        }

        /** @param {string} text */
        _download(text) {
            if (!host.document) {
                warn('there is no page to download from, and no file system. Give the setting "write" a function.');
                return;
            }
            const link = host.document.createElement("a");
            link.href = host.URL.createObjectURL(new host.Blob([text], { type: "application/octet-stream" }));
            link.download = this.file;
            link.click();
            host.setTimeout(() => host.URL.revokeObjectURL(link.href), 60000);
        }
    }

    const keyNames = new RegExp("^(.|f([1-9]|1[0-9]|2[0-4])|key[a-z]|digit[0-9]|numpad.+|arrow(left|right|up|down)|" +
        "page(up|down)|(shift|control|alt|meta)(left|right)?|bracket(left|right)|enter|tab|space|escape|backspace|" +
        "delete|insert|home|end|pause|printscreen|(caps|num|scroll)lock|contextmenu|backquote|backslash|slash|comma|" +
        "period|minus|equal|quote|semicolon)$", "u");

    /**
     * @param {string} name As a keyboard event's key or code, in any letter case.
     * @param {() => void} action
     */
    function onKey(name, action) {
        let wanted = String(name).toLowerCase();
        if (!keyNames.test(wanted)) {
            warn(`saveKey "${name}" is no key, so F9 saves. Use a name such as "F8", "p" or "Escape".`);
            wanted = "f9";
        }
        if (host.addEventListener) {
            host.addEventListener("keydown", (/** @type {Fields} */ event) => {
                if (!event.repeat && [event.key, event.code].some((key) => String(key).toLowerCase() === wanted)) {
                    action();
                }
            }, true);
        }
    }

    // The game's own lines

    /**
     * @param {string} name A URL, or an absolute path.
     * @returns {any}
     */
    function urlOf(name) {
        const path = name.split(/[\\/]/).filter(Boolean).map((part) => encodeURIComponent(part)).join("/");
        return new host.URL(/^[a-z][\w+.-]+:/i.test(name) ? name : `file:///${path}`);
    }

    /** @param {any} url */
    function pathOf(url) {
        return decodeURIComponent(url.pathname).replace(/^\/(?=[a-z]:)/i, "");
    }

    /** @param {string} path A file's. */
    function folderOf(path) {
        return path.replace(/\\/g, "/").replace(/\/[^/]*$/, "");
    }

    /** That of Node's main script or of the page, or else the working folder. */
    function findGameFolder() {
        if (!inNode) {
            return host.location ? folderOf(pathOf(host.location)) : "";
        }
        const main = host.process.mainModule ? host.process.mainModule.filename : host.process.argv[1];
        const isGame = /^(\/|[a-z]:)/i.test(main || "") && !main.includes("node_modules");
        return folderOf(isGame ? realPath(main) : `${host.process.cwd()}/`);
    }

    /** @param {string} path Node names its scripts with no links in their paths. */
    function realPath(path) {
        return files && files.existsSync(path) ? files.realpathSync(path) : path;
    }

    const gameFolder = findGameFolder();

    /** @param {string} file The trace's. It has no source_root if it lies in the game's folder. */
    function sourceRootFor(file) {
        if (!inNode) {
            return host.location && host.location.protocol === "file:" ? gameFolder : undefined;
        }
        const path = /^([\\/]|[a-z]:)/i.test(file) ? file : `${host.process.cwd()}/${file}`;
        return realPath(folderOf(pathOf(urlOf(path)))).replace(/\\/g, "/") === gameFolder ? undefined : gameFolder;
    }

    /** @param {any} url */
    function fromGameFolder(url) {
        const parts = pathOf(url).split("/");
        if (url.protocol.startsWith("webpack")) {
            return parts.slice(1).join("/");
        }
        const folder = gameFolder.split("/");
        while (folder.length > 0 && folder[0] === parts[0]) {
            folder.shift();
            parts.shift();
        }
        return [...folder.map(() => ".."), ...parts].join("/");
    }

    /**
     * @param {any} url A page reads only from its own origin.
     * @returns {string} Empty if it cannot be had.
     */
    function textAt(url) {
        if (url.protocol === "data:") {
            return host.atob(url.href.split(",")[1]);
        }
        if (url.protocol === "file:") {
            return files ? files.readFileSync(url, "utf8") : "";
        }
        if (url.origin !== host.location.origin) {
            return "";
        }
        const request = new host.XMLHttpRequest();
        request.open("GET", url.href, false);
        request.send();
        return request.status === 200 ? request.responseText : "";
    }

    const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    /**
     * @param {string} mappings A source map's.
     * @returns {number[][]} For each line of the script: column, source, line, column, source, line and so on.
     */
    function decodedMappings(mappings) {
        const sums = [0, 0, 0, 0, 0];
        return mappings.split(";").map((line) => {
            sums[0] = 0;
            return line.split(",").filter(Boolean).flatMap((segment) => {
                let [field, value, shift] = [0, 0, 0];
                for (const letter of segment) {
                    const digit = base64Digits.indexOf(letter);
                    value |= (digit & 31) << shift;
                    shift += 5;
                    if (digit < 32) {
                        sums[field++] += value & 1 ? -(value >>> 1) : value >>> 1;
                        value = shift = 0;
                    }
                }
                return [sums[0], field > 1 ? sums[1] : -1, sums[2]];
            });
        });
    }

    /**
     * @param {any} url A script's.
     * @returns {{sources: any[], lines: number[][]} | undefined}
     */
    function sourceMapOf(url) {
        try {
            const [, link] = /\/\/# sourceMappingURL=(\S+)\s*$/.exec(textAt(url)) || [];
            if (!link) {
                return undefined;
            }
            const place = new host.URL(link, url);
            const { sources, sourceRoot, mappings } = JSON.parse(textAt(place));
            const root = sourceRoot ? sourceRoot.replace(/\/?$/, "/") : "";
            const base = place.protocol === "data:" ? url : place;
            const urls = sources.map((/** @type {string} */ source) => new host.URL(root + source, base));
            return { sources: urls, lines: decodedMappings(mappings) };
        } catch (error) {
            return undefined; // The script's own lines are the next best.
        }
    }

    const foreignPath = /(^|\/)(node_modules\/|graze_recorder\.\w+$|phaser(-arcade-physics)?(\.esm)?(\.min)?\.js$)/;

    /** A script that a stack names. */
    class Script {
        /** @param {string} name */
        constructor(name) {
            /** @type {Map<number | string, string>} By place in the script. */
            this.lines = new Map();
            this.url = host.URL && /^(\/|[a-z]:[\\/]|file:|https?:)/i.test(name) ? urlOf(name) : undefined;
            this.foreign = !this.url || foreignPath.test(fromGameFolder(this.url));
            this.map = this.foreign ? undefined : sourceMapOf(this.url);
            if (name.startsWith("webpack")) {
                warn('webpack\'s "eval" hides the game\'s lines. Set its devtool to "source-map".');
            }
        }

        /**
         * @param {number} line From 1.
         * @param {number} column From 1.
         * @returns {string} Such as "src/hero.js:12", or empty if it is not the game's.
         */
        whereAt(line, column) {
            if (this.foreign || !this.map) {
                return this.foreign ? "" : `${fromGameFolder(this.url)}:${line}`;
            }
            const segments = this.map.lines[line - 1] || [];
            let at = 0;
            while (segments[at + 3] < column) {
                at += 3;
            }
            const source = this.map.sources[segments[at + 1]];
            const path = source ? fromGameFolder(source) : "";
            return !path || foreignPath.test(path) ? "" : `${path}:${segments[at + 2] + 1}`;
        }
    }

    /** @type {Map<string, Script>} */
    const scripts = new Map();
    /** @type {any} */
    const stacks = Error;
    const asSites = (/** @type {unknown} */ _, /** @type {unknown} */ sites) => sites;

    /**
     * V8 hands over its call sites, at half the cost of their text. Other engines give only the text.
     * @param {Function} callee The recorder's function that was called, and whose callers are wanted.
     * @param {number} depth
     * @returns {any[]} Its callers, the nearest first.
     */
    function callersOf(callee, depth) {
        if (!stacks.captureStackTrace) {
            return String(new Error().stack).split("\n").slice(3, 3 + depth);
        }
        const { stackTraceLimit, prepareStackTrace } = stacks;
        const holder = { stack: "" };
        stacks.stackTraceLimit = depth;
        stacks.prepareStackTrace = asSites;
        stacks.captureStackTrace(holder, callee);
        const { stack } = holder;
        stacks.stackTraceLimit = stackTraceLimit;
        stacks.prepareStackTrace = prepareStackTrace;
        return typeof stack === "string" ? stack.split("\n").slice(0, depth) : stack;
    }

    /** @param {any} site A call site, or a line of a stack's text. */
    function scriptOf(site) {
        const name = typeof site === "string" ? site.replace(/^[^@]*@|:\d+:\d+$/g, "")
            : site.getScriptNameOrSourceURL() || "";
        const script = scripts.get(name) || new Script(name);
        scripts.set(name, script);
        return script;
    }

    /** @param {any} site */
    function whereOf(site) {
        const script = scriptOf(site);
        if (script.foreign) {
            return "";
        }
        const place = typeof site === "string" ? site : site.getPosition();
        let where = script.lines.get(place);
        if (where === undefined) {
            const [line, column] = typeof site === "string" ? site.split(":").slice(-2).map(Number)
                : [site.getLineNumber(), site.getColumnNumber()];
            where = script.whereAt(line, column);
            script.lines.set(place, where);
        }
        return where;
    }

    /**
     * @param {Function} callee
     * @param {number} depth How far from it the game may be. Each call looked at costs time.
     * @returns {string | undefined} The game's line that led to it.
     */
    function gameLine(callee, depth) {
        for (const site of callersOf(callee, depth)) {
            const where = whereOf(site);
            if (where) {
                return where;
            }
        }
        return undefined;
    }

    // Levels kept as numbers

    /**
     * @param {Numbers | undefined} numbers
     * @returns {(number: number) => boolean}
     */
    function testOf(numbers) {
        if (typeof numbers === "function") {
            return numbers;
        }
        const listed = new Set(typeof numbers === "number" ? [numbers] : numbers);
        return (number) => listed.has(number);
    }

    /**
     * @param {any} numbers
     * @param {number | undefined} columns
     * @returns {number[][]} Empty if they are no rows, and cannot be cut into rows.
     */
    function rowsOf(numbers, columns) {
        if (!isList(numbers) || isList(numbers[0])) {
            return isList(numbers) ? numbers : [];
        }
        const width = Number(columns);
        const length = width >= 1 ? Math.ceil(numbers.length / width) : 0;
        return Array.from({ length }, (_, row) => numbers.slice(row * width, (row + 1) * width));
    }

    const deadlyType = { "!": { name: "deadly", solid: false, deadly: true } };

    // The recorder

    class GrazeRecorder {
        /**
         * Records a Phaser 3 scene's Arcade physics from now on, with no further call. When the scene starts again,
         * or another is recorded to the same file, the same recorder begins another run.
         * @param {any} scene
         * @param {Settings & Fields} [options]
         * @returns {GrazeRecorder}
         */
        static record(scene, options = {}) {
            const file = options.file || defaultFile;
            const trace = adopters.get(file) || new GrazeRecorder(options);
            adopters.set(file, trace);
            if (!scene || !scene.physics || !scene.physics.world) {
                warn("record() found no Arcade physics. Call GrazeRecorder.record(this) in the create() of a Phaser " +
                    '3 scene, in a game with physics: { default: "arcade" }.');
                lastWords.delete(trace);
            } else if (!adopted.has(scene.physics.world)) {
                adopted.add(scene.physics.world);
                new Arcade(trace, scene).attach(callersOf(GrazeRecorder.record, 1)[0]);
            }
            return trace;
        }

        /** @param {Settings & Fields} [options] */
        constructor(options = {}) {
            const { file = defaultFile, keepSeconds, saveKey = "F9", where = true, write, ...header } = options;
            this.output = new Output(file, write);
            this.keepSeconds = keepSeconds || (write || inNode ? 0 : 30);
            this.where = where;
            /** @type {Fields} */
            this.header = { graze_trace: 1, source_root: where ? sourceRootFor(file) : undefined, ...header };
            /** @type {{layers: Fields[], tile_types: Fields, world?: Fields}} What this run adds to the scene. */
            this.level = { layers: [], tile_types: {} };
            /** @type {Map<string, {glyphOf: (number: number) => string, rows: string[][]}>} */
            this.grids = new Map();
            this.tick = 0;
            this.frame = new Frame();
            this.headerLine = "";
            /** @type {Frame[]} The first is whole, and the others hold what changed. */
            this.kept = [];
            /** The kept seconds of the run before, if an engine's restart ended it. */
            this.lastRun = "";
            /** @type {Map<string, Fields>} What the trace has said of each id that is in the game. */
            this.known = new Map();
            /** @type {Map<string, number>} The last tick in which each body was recorded. */
            this.lastSeen = new Map();
            /** How often a body was recorded again within this frame. */
            this.repeats = 0;
            this.hasBodies = false;
            /** @type {Arcade | undefined} */
            this.engine = undefined;
            if (this.keepSeconds) {
                onKey(saveKey, () => this.save());
            } else if (!write) {
                this.output.put("", true);
            }
            lastWords.set(this, "no frame was recorded. Call endFrame() after each tick.");
        }

        /**
         * Records something that moves. It is gone from the first frame that leaves it out.
         * Give x, y and w, h or r or points; for an object of the level, x and y alone.
         * @param {Id} id
         * @param {Fields} fields Also vx, vy, angle, grounded, teleport, via, wanted, solid, and any other field of an
         *     object. Keys of the game's own go into its properties.
         */
        body(id, fields) {
            if (!this._takes("body", id, fields)) {
                return;
            }
            const key = String(id);
            if (this.lastSeen.get(key) === this.tick && ++this.repeats === 5000) {
                warn("bodies are recorded again and again, but the frame never ends. Call endFrame() after each tick.");
            }
            this.lastSeen.set(key, this.tick);
            const own = fieldsOf(fields);
            own.where = own.where || (this.where && gameLine(GrazeRecorder.prototype.body, 1));
            this._update(key, own);
        }

        /**
         * Records a part of the level, which stays until it is removed. Call it again when the part moves.
         * @param {Id} id
         * @param {Fields} fields As for a body. It is solid unless it says solid: false.
         */
        wall(id, fields) {
            if (this._takes("wall", id, fields)) {
                this._update(String(id), { ...fieldsOf(fields), static: true });
            }
        }

        /**
         * Records a level kept as numbers, before the run's first frame ends. Later calls record what has changed.
         * @param {ArrayLike<number> | ArrayLike<number>[]} numbers Rows, or one list with the option `columns`.
         * @param {number | number[] | {x: number, y: number}} cellSize In px.
         * @param {Numbers} [solid] By default, all that are above 0.
         * @param {{id?: string, columns?: number, oneWay?: Numbers, deadly?: Numbers, origin?: unknown}} [options]
         *     The layer's id is "map" by default, and the origin is its top left in px.
         */
        grid(numbers, cellSize, solid = (number) => number > 0, options = {}) {
            const { id = "map", columns, origin = [0, 0] } = options;
            const [isDeadly, isOneWay, isSolid] = [options.deadly, options.oneWay, solid].map(testOf);
            const glyphOf = (/** @type {number} */ n) => isDeadly(n) ? "!" : isOneWay(n) ? "=" : isSolid(n) ? "#" : ".";
            const rows = rowsOf(numbers, columns).map((row) => Array.from(row, glyphOf));
            const cell = typeof cellSize === "number" ? [cellSize, cellSize] : pairOf(cellSize);
            if (rows.length === 0 || !cell || !(cell[0] > 0 && cell[1] > 0)) {
                warn("grid() takes rows of numbers, or one list with the option { columns }, and a cell size above 0.");
            } else if (this.grids.has(id)) {
                rows.forEach((glyphs, row) => glyphs.forEach((glyph, x) => this._changeCell(id, x, row, glyph)));
            } else if (this.tick > 0 || typeof this.header.scene === "string") {
                warn(`the grid "${id}" is left out. Call grid() before the first endFrame() or after restart(), and ` +
                    'with no level file as "scene".');
            } else {
                this.grids.set(id, { glyphOf, rows });
                this._addLayer(id, cell, pairOf(origin), rows.map((glyphs) => glyphs.join("")), deadlyType);
                if (rows.every((glyphs) => glyphs.every((glyph) => glyph === "."))) {
                    warn(`the grid "${id}" has nothing solid. Give grid() the solid numbers, such as [1, 2].`);
                }
            }
        }

        /** @param {string | number} id A wall, or an object of the level. */
        remove(id) {
            const key = String(id);
            this.known.delete(key);
            this.lastSeen.delete(key);
            this.frame.entry(key).fields.gone = "true";
        }

        /**
         * @param {Id} a The body.
         * @param {Id} b An id, a layer or any label.
         * @param {Fields} [fields] With normal: [x, y], the way that `a` is pushed, it is a block; else a touch.
         */
        contact(a, b, fields = {}) {
            const where = fields.where || (this.where ? gameLine(GrazeRecorder.prototype.contact, 1) : undefined);
            const contact = { a: this._idOf(a), b: this._idOf(b), ...fields, where };
            if (isScalar(contact.a) && isScalar(contact.b)) {
                this.frame.add("contacts", json(withPairs(contact)));
            } else if (!this.engine) {
                warn('contact() takes two ids, as in contact("hero", "ground", { normal: [0, -1] }).');
            }
        }

        /**
         * @param {string} type "death", "goal", "jump", "damage", or a word of your own.
         * @param {Fields} [fields] Such as a and b.
         */
        event(type, fields = {}) {
            const [a, b] = [this._idOf(fields.a), this._idOf(fields.b)];
            this.frame.add("events", json(withPairs({ type, ...fields, a, b })));
        }

        /** @param {...string} keys Those held in this tick: "left", "right", "up", "down", "jump" or your own. */
        input(...keys) {
            keys.forEach((key) => this.frame.add("input", json(key)));
        }

        /** @param {string} text */
        log(text) {
            this.frame.add("log", JSON.stringify(String(text)));
        }

        /**
         * Draws a shape in this frame, such as a ray: { shape: "polyline", points: [[x1, y1], [x2, y2]] }.
         * @param {string} label
         * @param {Fields} fields
         */
        mark(label, fields) {
            const own = fieldsOf(fields);
            this.frame.add("marks", json({ label, ...own, shape: own.shape || "point", properties: undefined }));
        }

        /**
         * @param {string} layer
         * @param {number} column
         * @param {number} row
         * @param {string | number} glyph What the cell is from now on: "." is empty and "#" a wall. In a grid, it may
         *     be the game's number.
         */
        cell(layer, column, row, glyph) {
            const grid = this.grids.get(layer);
            const own = grid && typeof glyph === "number" ? grid.glyphOf(glyph) : String(glyph);
            if (grid && grid.rows[row]) {
                grid.rows[row][column] = own;
            }
            this.frame.cells.set(json([layer, column, row]), json([layer, column, row, own]));
        }

        /** @param {number} [time] Seconds since any start, if the time step varies. */
        endFrame(time) {
            if (this.engine) {
                warn("after record(), each step of the physics is a frame. Leave out endFrame().");
            } else {
                this._endFrame(time);
            }
        }

        /**
         * Begins another run, after a restart or in the next room. Record the walls and grids again.
         * @param {Fields} [header] What changes in the header, such as scene.
         */
        restart(header = {}) {
            this.header = { ...this.header, ...header };
            this.level = { layers: [], tile_types: {} };
            this.tick = 0;
            this.frame = new Frame();
            this.kept = [];
            this.lastRun = "";
            this.grids.clear();
            this.known.clear();
            this.lastSeen.clear();
        }

        /** Writes the kept seconds over the file. A browser downloads them. */
        save() {
            if (!this.keepSeconds) {
                return;
            }
            const text = this.lastRun + this._keptText();
            lastWords.delete(this);
            if (text) {
                this.output.put(text, true);
            } else {
                warn(`there is no frame to save. ${this.engine ? noStepCure : "Call endFrame() after each tick."}`);
            }
        }

        _keptText() {
            return this.kept.length > 0 ? this.headerLine + this.kept.map((frame) => frame.line()).join("") : "";
        }

        /**
         * Begins a run for an engine. The run before stays, as a game often restarts right after its bug.
         * @param {Fields} header
         */
        _nextRun(header) {
            const lastRun = this._keptText() || this.lastRun;
            if (this.tick > 0) {
                this.restart();
            }
            this.lastRun = lastRun;
            Object.assign(this.header, header);
        }

        /** @param {number | undefined} time */
        _endFrame(time) {
            this.lastSeen.forEach((tick, id) => tick < this.tick && this.remove(id));
            if (this.tick === 0) {
                this._beginRun();
            }
            const frame = Object.assign(this.frame, { tick: this.tick++, time });
            this.frame = new Frame();
            this.repeats = 0;
            this._checkForBodies(frame);
            if (!this.keepSeconds) {
                this.output.put((frame.tick === 0 ? this.headerLine : "") + frame.line(), false);
                return;
            }
            this.kept.push(frame);
            while (this.kept.length > 1 && this._secondsAt(frame) - this._secondsAt(this.kept[0]) > this.keepSeconds) {
                this.kept[1].absorb(this.kept[0]);
                this.kept.shift();
            }
        }

        _beginRun() {
            const { layers, tile_types, world } = this.level;
            let { scene } = this.header;
            if (layers.length > 0 || world) {
                const own = { graze: 1, world, layers: [], tile_types: {}, ...scene };
                const types = { ...tile_types, ...own.tile_types };
                scene = { ...own, layers: [...own.layers, ...layers], tile_types: types };
            }
            this.headerLine = `${json({ ...this.header, scene }, 64)}\n`;
        }

        /** @param {Frame} frame */
        _checkForBodies(frame) {
            if (this.hasBodies) {
                return;
            }
            this.hasBodies = frame.bodies.size > 0;
            const none = "the frames hold no body. Call body() in each tick for all that moves.";
            if (!this.hasBodies && frame.tick === 600 && !inNode) {
                warn(none);
            }
            if (this.hasBodies && this.keepSeconds) {
                lastWords.set(this, "the kept seconds were never saved. Call save(), or leave out keepSeconds.");
            } else if (this.hasBodies || frame.tick >= 600) {
                lastWords.delete(this);
            } else {
                lastWords.set(this, none);
            }
        }

        /** @param {Frame} frame */
        _secondsAt(frame) {
            return Number(frame.time === undefined ? frame.tick / Number(this.header.tick_rate || 60) : frame.time);
        }

        /** @param {any} id */
        _idOf(id) {
            return this.engine && id && typeof id === "object" ? this.engine.idOf(id) : id;
        }

        /**
         * Whether it is the recorder's to write: an engine's own object only gains the fields.
         * @param {string} call
         * @param {Id} id
         * @param {Fields} fields
         */
        _takes(call, id, fields) {
            const hasFields = typeof fields === "object" && fields !== null;
            if (hasFields && isScalar(id)) {
                return true;
            }
            if (!hasFields || !this.engine || !this.engine.amend(id, fieldsOf(fields))) {
                warn(`${call}() takes an id and then the fields, as in ${call}("hero", { x, y, w, h }).`);
            }
            return false;
        }

        /**
         * @param {string} id
         * @param {number[]} cell
         * @param {number[]} offset
         * @param {string[]} rows
         * @param {Fields} types
         */
        _addLayer(id, cell, offset, rows, types) {
            this.level.layers.push({ id, cell, offset, patches: [{ rows }] });
            Object.assign(this.level.tile_types, types);
        }

        /**
         * @param {string} id
         * @param {number} column
         * @param {number} row
         * @param {string} glyph
         */
        _changeCell(id, column, row, glyph) {
            const grid = this.grids.get(id);
            if (grid && (grid.rows[row] || [])[column] !== glyph) {
                this.cell(id, column, row, glyph);
            }
        }

        /**
         * Writes only what has changed.
         * @param {string} id
         * @param {Fields} fields In the format's terms.
         */
        _update(id, fields) {
            let known = this.known.get(id);
            if (!known || (fields.shape !== undefined && fields.shape !== known.shape)) {
                known = {};
                this.known.set(id, known);
                fields = { ...fields, gone: false };
            }
            /** @type {Entry | undefined} */
            let entry = undefined;
            for (const key in fields) {
                const value = fields[key];
                const held = typeof value === "object" ? json(value) : value;
                if (frameOnlyKeys.has(key) ? value : value !== undefined && held !== known[key]) {
                    known[key] = held;
                    entry = entry || this.frame.entry(id);
                    entry.fields[key] = typeof value === "object" ? held : json(value);
                }
            }
        }
    }

    // Phaser 3, Arcade physics

    /** @type {Map<string, GrazeRecorder>} By file. */
    const adopters = new Map();
    /** @type {WeakSet<object>} Worlds. */
    const adopted = new WeakSet();
    const noStepCure = "The scene's physics has taken no step: give it a body that is not static, and let it run.";
    const dynamicBody = 0;
    const allSides = 15;
    const topSide = 1;
    const margin = 0.01; // px; what overlaps by less only touches.
    const mostProperties = 16;
    const crowd = 24; // Bodies, or moves by the game's own hand in one tick.
    const spareGlyphs = "abcdefghijklmnopqrstuwyzABCDEGKMNOPQRSTUVWXYZ"; // No built-in tile type has these.
    const keyWords = Object.entries({ left: [37, 65], right: [39, 68], up: [38, 87], down: [40, 83], jump: [32] });
    const phaserKeys = new Set(`type name active tabIndex renderFlags cameraFilter ignoreDestroy defaultPipeline
        hasPostPipeline isFilled isStroked closePath fillColor fillAlpha strokeColor strokeAlpha lineWidth radius
        isRounded exclusive maxSize position width height dirty renderType autoRound lineSpacing letterSpacing
        blendMode potWidth potHeight`.split(/\s+/));

    /** @param {number} value To a ten-thousandth, which halves the trace's size. */
    function rounded(value) {
        return Math.round(value * 1e4) / 1e4;
    }

    /**
     * @param {Box} a
     * @param {Box} b
     * @param {number} reach How far apart they may be, in px.
     */
    function meet(a, b, reach) {
        return a.x < b.x + b.w + reach && b.x < a.x + a.w + reach && a.y < b.y + b.h + reach && b.y < a.y + a.h + reach;
    }

    /** @param {Fields} body Its sides that collide, as bits. */
    function sidesOfBody({ checkCollision: { none, up, down, left, right } }) {
        return none ? 0 : (up ? topSide : 0) + (down ? 2 : 0) + (left ? 4 : 0) + (right ? 8 : 0);
    }

    /** @param {Fields} tile */
    function sidesOfTile({ collideUp, collideDown, collideLeft, collideRight }) {
        return (collideUp ? topSide : 0) + (collideDown ? 2 : 0) + (collideLeft ? 4 : 0) + (collideRight ? 8 : 0);
    }

    /** @param {number} sides Graze knows whole solids and one-way tops, and claims nothing of other sides. */
    function surfaceOf(sides) {
        return { solid: (sides & topSide) !== 0, one_way: (sides & topSide) !== 0 && sides !== allSides };
    }

    /**
     * Whether their collision categories let them meet. Phaser before 3.70 has none.
     * @param {Fields} a
     * @param {Fields} b
     */
    function masksAgree(a, b) {
        return a.collisionMask === undefined || b.collisionMask === undefined ||
            ((a.collisionMask & b.collisionCategory) !== 0 && (b.collisionMask & a.collisionCategory) !== 0);
    }

    /**
     * Puts `hook` in place of a method of this one object.
     * @param {Fields} object
     * @param {string} name
     * @param {(original: Function) => Function} hook
     */
    function wrap(object, name, hook) {
        if (typeof object[name] === "function") {
            Object.defineProperty(object, name, { value: hook(object[name]), writable: true, configurable: true });
        }
    }

    /** The tile types of a run: one for each tile index, so that a body can be let through one kind of tile. */
    class TileTypes {
        constructor() {
            /** @type {Map<number, string>} By a tile's code. */
            this.glyphs = new Map();
            /** @type {Record<string, Fields>} */
            this.types = { "#": { name: "wall" }, "=": this._type("platform", topSide), "-": this._type("tile", 0) };
        }

        /** @param {Fields | null} tile Its index and its sides in one number, or -1 if it is empty. */
        static codeOf(tile) {
            return tile && tile.index >= 0 ? tile.index * 16 + sidesOfTile(tile) : -1;
        }

        /** @param {number} code Only the header can declare a type. */
        declare(code) {
            if (code >= 0 && !this.glyphs.has(code) && this.glyphs.size < 20000) {
                const { size } = this.glyphs;
                const glyph = spareGlyphs[size] || String.fromCodePoint(0x4e00 + size); // A long printable run.
                this.glyphs.set(code, glyph);
                this.types[glyph] = this._type(`tile${code >> 4}`, code & allSides);
            }
        }

        /** @param {number} code */
        glyphOf(code) {
            const { solid, one_way } = surfaceOf(code & allSides);
            return code < 0 ? "." : this.glyphs.get(code) || (one_way ? "=" : solid ? "#" : "-");
        }

        /**
         * @param {string} name
         * @param {number} sides
         */
        _type(name, sides) {
            return { name, ...surfaceOf(sides) };
        }
    }

    /** What a collider can name: a body or a tile layer. */
    class Part {
        /** @param {any} source Phaser's own. */
        constructor(source) {
            this.source = source;
            this.id = "";
            /** @type {Side[]} Those that it is on. */
            this.sides = [];
            this.sideNames = "";
        }

        leaveSides() {
            this.sides = [];
            this.sideNames = "";
        }

        /**
         * @param {Part} other
         * @returns {boolean} Whether a collider holds both.
         */
        faces(other) {
            return masksAgree(this.source, other.source) &&
                this.sides.some((side) => other.sides.some((own) => side.opposite.has(own)));
        }
    }

    /** One side of one or more colliders: an object, a list, a group or a layer. */
    class Side {
        /** @param {number} number */
        constructor(number) {
            this.name = `${number},`;
            /** @type {Part[]} */
            this.parts = [];
            /** @type {Set<Side>} */
            this.opposite = new Set();
            /** Whether it holds a body, holds one that can be pushed, and is opposite one that can. */
            this.hasBodies = this.yields = this.blocks = false;
        }

        /** @param {Part | undefined} part */
        add(part) {
            if (part) {
                this.parts.push(part);
                part.sides.push(this);
                part.sideNames += this.name;
                this.hasBodies = this.hasBodies || part instanceof Entity;
                this.yields = this.yields || (part instanceof Entity && part.yields());
            }
        }
    }

    class TileLayer extends Part {
        /**
         * @param {any} source
         * @param {TileTypes} types
         */
        constructor(source, types) {
            super(source);
            this.types = types;
            this.first = this.firstCell();
            /** @type {number[][]} */
            this.codes = source.layer.data.map((/** @type {Fields[]} */ row) => Array.from(row, TileTypes.codeOf));
            this.codes.forEach((row) => row.forEach((code) => types.declare(code)));
            this.nextRow = 0;
        }

        /** @returns {Box} */
        firstCell() {
            const { layer, scaleX, scaleY } = this.source;
            const { x, y } = this.source.tileToWorldXY(0, 0);
            return { x, y, w: layer.baseTileWidth * scaleX, h: layer.baseTileHeight * scaleY };
        }

        /**
         * @param {Box} box
         * @param {number} reach In px.
         * @param {(column: number, row: number) => void} visit
         */
        forCells(box, reach, visit) {
            const { x, y, w, h } = this.first;
            const bottom = Math.min(this.codes.length, Math.ceil((box.y + box.h + reach - y) / h));
            for (let row = Math.max(0, Math.floor((box.y - reach - y) / h)); row < bottom; ++row) {
                const right = Math.min(this.codes[row].length, Math.ceil((box.x + box.w + reach - x) / w));
                for (let column = Math.max(0, Math.floor((box.x - reach - x) / w)); column < right; ++column) {
                    visit(column, row);
                }
            }
        }

        /**
         * @param {Box} box
         * @returns {string[]} The type names of the solid cells in it.
         */
        solidsIn(box) {
            /** @type {string[]} */
            const names = [];
            this.forCells(box, -margin, (column, row) => {
                const type = this.types.types[this.types.glyphOf(this.codes[row][column])];
                if (type && type.solid !== false) {
                    names.push(type.name);
                }
            });
            return names;
        }

        /**
         * Phaser tells nobody of a changed tile. Those at a body are looked at in each tick, and the rest in turn.
         * @param {GrazeRecorder} trace
         * @param {Entity[]} movers
         */
        recordChanges(trace, movers) {
            const { data } = this.source.layer;
            const look = (/** @type {number} */ column, /** @type {number} */ row) => {
                const code = TileTypes.codeOf(data[row][column]);
                if (code !== this.codes[row][column]) {
                    this.codes[row][column] = code;
                    trace.cell(this.id, column, row, this.types.glyphOf(code));
                }
            };
            movers.forEach((mover) => this.forCells(mover, 2 + mover.stride, look));
            this.nextRow = (this.nextRow + 1) % this.codes.length;
            (this.codes[this.nextRow] || []).forEach((_, column) => look(column, this.nextRow));
        }
    }

    /** @typedef {{first: Entity, tag: string}} Kind Solids that all bodies meet alike, which share a tag. */

    /** A body of Phaser's, dynamic or static. */
    class Entity extends Part {
        /** @param {any} body */
        constructor(body) {
            super(body);
            this.object = body.gameObject;
            this.name = "";
            /** Its box and velocity after the tick's last collision. */
            this.x = this.y = this.w = this.h = this.vx = this.vy = NaN;
            /** Where the step took it before any collision, and how far that is in px. */
            this.wantedX = this.wantedY = this.stride = NaN;
            this.isDynamic = body.physicsType === dynamicBody;
            this.isWall = true;
            this.isRound = false;
            this.isWatched = false;
            /** The steps in which it was first seen, last moved by the physics, and last part of the game. */
            this.born = this.stepped = this.present = -1;
            this.teleportUntil = -1;
            this.grounded = false;
            this.falls = false;
            /** @type {boolean | undefined} The game's own word on whether it is grounded. */
            this.told = undefined;
            this.changed = this.resized = true;
            /** Its sides that block, as bits, and the tag by which others ignore it. */
            this.blocks = 0;
            this.tag = "";
            /** Whether all about it has to be written again. */
            this.recast = true;
            /** @type {string[]} */
            this.ignores = [];
            /** @type {Set<Part>} What a callback, or a side that is switched off, lets it pass through. */
            this.passing = new Set();
            /** @type {string[]} The tags of those in the tick before. */
            this.passed = [];
            this.ignoresMore = false;
            /** @type {{x: number, y: number, other: Box}[]} Where each block of this tick left it. */
            this.stops = [];
            /** @type {Fields} What the game has said of it. */
            this.amended = {};
            /** @type {[Fields, string, unknown][]} Each property's holder, key and last value. */
            this.fields = [];
            /** @type {() => Line} */
            const none = () => ({ where: undefined, tick: -2, wasSudden: false });
            /** The game's lines that made it, placed it, and gave it speed on each axis. */
            this.lines = { made: none(), place: none(), x: none(), y: none() };
            /** @type {string | undefined} */
            this.where = undefined;
        }

        sample() {
            const { position, width, height } = this.source;
            this.resized = this.resized || width !== this.w || height !== this.h;
            this.changed = this.changed || this.resized || position.x !== this.x || position.y !== this.y;
            this.x = position.x;
            this.y = position.y;
            this.w = width;
            this.h = height;
            this.vx = this.source.velocity.x;
            this.vy = this.source.velocity.y;
        }

        /**
         * @param {number} blocks
         * @param {string} tag
         */
        cast(blocks, tag) {
            this.recast = this.recast || blocks !== this.blocks || tag !== this.tag;
            this.blocks = blocks;
            this.tag = tag;
        }

        /** @param {Map<string, Kind[]>} kinds It gains one if none fits. */
        kindIn(kinds) {
            const { collisionCategory, collisionMask } = this.source;
            const near = kinds.get(this.sideNames) || [];
            let kind = near.find(({ first }) => first.yields() === this.yields() &&
                first.source.collisionCategory === collisionCategory && first.source.collisionMask === collisionMask);
            if (!kind) {
                kind = { first: this, tag: `like-${this.id}` };
                kinds.set(this.sideNames, [...near, kind]);
            }
            return kind;
        }

        /** @param {string[]} tags */
        ignore(tags) {
            const { ignores } = this;
            this.recast = this.recast || tags.length !== ignores.length || tags.some((tag, i) => tag !== ignores[i]);
            this.ignores = tags;
        }

        /** @returns {Fields} */
        role() {
            const tags = [...(this.tag ? [this.tag] : []), ...(this.amended.tags || [])];
            return { static: this.isWall || undefined, ...surfaceOf(this.blocks), ...this.amended, tags };
        }

        /** Whether it is somewhere else than at the last look. */
        wasMoved() {
            const { x, y } = this.source.position;
            return Math.abs(x - this.x) + Math.abs(y - this.y) > margin;
        }

        /** Whether other bodies can push it. */
        yields() {
            return this.isDynamic && !this.source.immovable && this.source.moves;
        }

        /** @param {number} tick Its line is the one that placed it then, or the one behind most of its velocity. */
        chooseLine(tick) {
            const { lines: { made, place, x, y }, source: { velocity } } = this;
            const sped = Math.abs(velocity.x) >= Math.abs(velocity.y) ? x.where || y.where : y.where || x.where;
            this.where = (place.tick === tick && place.where) || sped || made.where;
        }

        /** Finds the game's own plain fields, and those of setData. */
        findFields() {
            const { object } = this;
            if (!object) {
                return;
            }
            const inherited = Object.getPrototypeOf(object);
            const isOwn = (/** @type {string} */ key) => key === "state" ? object.state !== 0
                : key[0] !== "_" && !phaserKeys.has(key) && !(key in inherited);
            const data = (object.data && object.data.list) || {};
            /** @type {[Fields, string, unknown][]} */
            const found = [];
            Object.keys(object).forEach((key) => isOwn(key) && found.push([object, key, undefined]));
            Object.keys(data).forEach((key) => found.push([data, key, undefined]));
            const isNew = (/** @type {string} */ key) => this.fields.every((field) => field[1] !== key);
            this.fields.push(...found.filter(([holder, key]) => isScalar(holder[key]) && isNew(key)));
            this.fields.splice(mostProperties);
        }

        /** @param {boolean} always Else there are none unless one has changed. */
        properties(always) {
            let changed = always;
            for (const field of this.fields) {
                const value = field[0][field[1]];
                changed = changed || !Object.is(value, field[2]);
                field[2] = value;
            }
            if (!changed) {
                return undefined;
            }
            /** @type {Fields} */
            const properties = {};
            for (const [, key, value] of this.fields) {
                const fits = typeof value === "number" ? Number.isFinite(value) : typeof value === "boolean";
                properties[key] = fits ? value : isScalar(value) ? String(value).slice(0, 80) : undefined;
            }
            return Object.assign(properties, this.amended.properties);
        }

        /** @returns {Fields} */
        outline() {
            return this.isRound ? { shape: "circle", r: this.w / 2 } : { shape: "rect", w: this.w, h: this.h };
        }

        /**
         * @param {number} x Its box's corner.
         * @param {number} y
         */
        anchorAt(x, y) {
            const shift = this.isRound ? this.w / 2 : 0;
            return [rounded(x + shift), rounded(y + shift)];
        }

        /** The places of its blocks, if a later one moved it off an earlier one's surface. */
        via() {
            const isBent = this.stops.length > 1 && this.stops.some(({ other }) => !meet(this, other, margin));
            return isBent ? this.stops.slice(0, -1).map(({ x, y }) => this.anchorAt(x, y)) : undefined;
        }

        /**
         * @param {Part} part
         * @param {Box} box
         * @returns {string[]} The tags by which to ignore what the part has in the box.
         */
        static tagsIn(part, box) {
            if (part instanceof TileLayer) {
                return part.solidsIn(box);
            }
            return part instanceof Entity && part.id && meet(part, box, -margin) ? [part.id] : [];
        }

        /** @returns {string[] | undefined} What it ignores, if passing through things may have changed that. */
        ignoresNow() {
            if (this.passing.size === 0 && !this.ignoresMore) {
                return undefined;
            }
            const before = this.passed; // The tick in which it comes out still begins inside.
            this.passed = [];
            for (const part of this.passing) {
                const tags = Entity.tagsIn(part, this);
                this.passed.push(...tags);
                if (tags.length === 0) {
                    this.passing.delete(part);
                }
            }
            this.ignoresMore = before.length + this.passed.length > 0;
            return [...new Set([...this.ignores, ...before, ...this.passed])];
        }

        /**
         * @param {any} world
         * @returns {boolean | undefined} Whether it is grounded; nothing if it has never had weight.
         */
        footing({ gravity }) {
            const hasWeight = this.source.allowGravity && gravity.y + this.source.gravity.y > 0;
            this.falls = this.falls || hasWeight;
            if (this.told !== undefined || !this.falls) {
                return this.told;
            }
            return this.grounded || (!hasWeight && Boolean(this.rests()));
        }

        /** Whether it lies on something that would stop it, which Phaser does not tell of a body with no gravity. */
        rests() {
            const foot = { x: this.x, y: this.y + this.h, w: this.w, h: 0.25 };
            const carries = (/** @type {Part} */ part) => part !== this && Entity.tagsIn(part, foot).length > 0;
            const { collideWorldBounds, customBoundsRectangle: bounds } = this.source;
            return (collideWorldBounds && bounds && Math.abs(bounds.bottom - foot.y) < foot.h) ||
                this.sides.some((side) => [...side.opposite].some((other) => other.parts.some(carries)));
        }
    }

    /**
     * Phaser's own classes are functions, and a minifier leaves a letter or two of a name.
     * @param {any} object
     * @returns {string} Empty unless it is of a class of the game's.
     */
    function classOf({ constructor }) {
        const name = typeof constructor === "function" ? constructor.name.replace(/^_+/, "") : "";
        return name.length > 2 && Function.prototype.toString.call(constructor).startsWith("class") ? name : "";
    }

    /**
     * Its own name, else the scene's for it, its class, the scene's name for its group, or its texture.
     * @param {Entity} entity
     * @param {object} scene
     */
    function nameOf({ object, source }, scene) {
        const keyOf = (/** @type {(value: any) => boolean} */ test) =>
            (Object.entries(scene).find(([, value]) => value && test(value)) || [])[0];
        if (!object) {
            return keyOf((value) => value === source) || "body";
        }
        const holds = (/** @type {any} */ group) => group && group.isParent && group.children && group.contains(object);
        const wraps = (/** @type {any} */ value) => Boolean(classOf(value)) && Object.values(value).some(holds);
        const { key = "" } = object.texture || {};
        const isMadeUp = /^__|-.{4}-.{4}-/.test(key);
        return String(object.name || keyOf((value) => value === object || value.sprite === object) || classOf(object) ||
            keyOf(holds) || keyOf(wraps) || (!isMadeUp && key) || object.type);
    }

    /** Hands out ids such as Bullet and Bullet2. */
    class Names {
        constructor() {
            this.taken = new Set(["bounds"]);
            /** @type {Map<string, number>} */
            this.counts = new Map();
            /** @type {Map<string, {id: string, tick: number, falls: boolean}[]>} The oldest first. */
            this.freed = new Map();
        }

        /** @param {string} name */
        fresh(name) {
            let [id, count] = [name, this.counts.get(name) || 1];
            while (this.taken.has(id)) {
                id = `${name}${/\d$/.test(name) ? "_" : ""}${++count}`;
            }
            this.counts.set(name, count);
            this.taken.add(id);
            return id;
        }

        /**
         * An id stays a wall's or a body's, and rests for a frame, so that two things never look like one.
         * @param {Entity} entity
         * @param {number} tick
         */
        give(entity, tick) {
            const freed = this.freed.get(`${entity.isWall} ${entity.name}`) || [];
            const old = freed.length > 0 && freed[0].tick + 1 < tick ? freed.shift() : undefined;
            entity.id = old ? old.id : this.fresh(entity.name);
            entity.falls = Boolean(old && old.falls);
        }

        /**
         * @param {Entity} entity
         * @param {number} tick
         */
        free(entity, tick) {
            const key = `${entity.isWall} ${entity.name}`;
            const freed = this.freed.get(key) || [];
            freed.push({ id: entity.id, tick, falls: entity.falls });
            this.freed.set(key, freed);
            entity.id = "";
        }
    }

    /** @typedef {{where: string | undefined, tick: number, wasSudden: boolean}} Line The last to set something. */

    /** Notes which of the game's lines set a body's place and velocity. */
    class LineWatch {
        /** @param {boolean} on */
        constructor(on) {
            this.on = on;
            /** Whether what is written now is Phaser's own doing, or is already noted. */
            this.muted = false;
            this.axes = this._watchedAxes();
            this.tick = 0;
            /** How often the game has set a place or a velocity in this tick. */
            this.moves = 0;
            this.isCrowded = false;
            this.placesWatched = 0;
        }

        /**
         * Finds out which script is Phaser, whatever its name.
         * @param {any} world
         * @param {any} caller The game's call site.
         */
        findEngine(world, caller) {
            const probe = () => {
                const [site] = callersOf(probe, 1);
                if (!site || !caller || !whereOf(site)) {
                    return;
                }
                if (scriptOf(site) !== scriptOf(caller)) {
                    scriptOf(site).foreign = true;
                } else if (whereOf(site).split(":")[0] === whereOf(caller).split(":")[0]) {
                    this.on = false;
                    warn("the game's lines are left out, since Phaser is in one bundle with it. Build it with " +
                        "source maps, and serve it over HTTP; or set where: false.");
                }
            };
            world.once("graze", probe).emit("graze");
        }

        /**
         * @param {Fields} object
         * @param {string} name A method of up to two arguments, in which Phaser moves things itself.
         */
        mute(object, name) {
            wrap(object, name, (original) => (/** @type {unknown} */ a, /** @type {unknown} */ b) => {
                const { muted } = this;
                this.muted = true;
                const result = original.call(object, a, b);
                this.muted = muted;
                return result;
            });
        }

        /**
         * @param {Entity} entity
         * @param {boolean} isNew Whether the game cannot hold its vectors yet.
         */
        watch(entity, isNew) {
            const { source } = entity;
            this.mute(source, "checkWorldBounds");
            for (const key of ["velocity", "acceleration"]) {
                const { x, y } = source[key];
                // An object whose fields turn into accessors is slow ever after, so a new one is better.
                const vector = isNew ? Object.create(Object.getPrototypeOf(source[key])) : source[key];
                source[key] = Object.defineProperties(vector, {
                    _x: { value: x, writable: true },
                    _y: { value: y, writable: true },
                    _lines: { value: entity.lines },
                    ...this.axes,
                });
            }
            if (this.placesWatched < crowd) {
                this.watchPlace(entity);
            }
        }

        /**
         * It slows every use of the game object. So in a crowd, it is for the first of a name, and those moved by hand.
         * @param {Entity} entity
         */
        watchPlace(entity) {
            const { object, lines } = entity;
            if (!this.on || !object || entity.isWatched || !entity.isDynamic) {
                return;
            }
            entity.isWatched = true;
            ++this.placesWatched;
            this.mute(entity.source, "postUpdate");
            for (const axis of ["x", "y"]) {
                const own = Object.getOwnPropertyDescriptor(object, axis);
                let { value } = own || {};
                const set = (/** @type {number} */ next) => {
                    if (!this.muted && next !== value) {
                        this._note(lines.place, Math.abs(next - value) > 16, set);
                    }
                    value = next;
                };
                if (own && own.writable && own.configurable) {
                    Object.defineProperty(object, axis, { get: () => value, set });
                }
            }
        }

        /** Call it at the start of each step. */
        nextTick() {
            this.isCrowded = this.moves > crowd;
            this.moves = 0;
            ++this.tick;
        }

        /**
         * A look at the stack takes about 5 µs. So in a crowd, what is steered in tick after tick takes turns.
         * @param {Line} line
         * @param {boolean} isSudden Whether the change is so great that another line may have made it.
         * @param {Function} callee
         */
        _note(line, isSudden, callee) {
            const isRoutine = this.isCrowded && line.tick >= this.tick - 1 && (!isSudden || line.wasSudden);
            line.tick = this.tick;
            line.wasSudden = isSudden;
            if ((++this.moves + this.tick) % 17 === 0 || !isRoutine) {
                line.where = gameLine(callee, 5);
            }
        }

        /** An x and a y that note who sets them to other than 0, since a stop moves nothing. */
        _watchedAxes() {
            const watch = this;
            const isSudden = (/** @type {number} */ from, /** @type {number} */ to) =>
                from * to < 0 || Math.abs(to - from) > 60; // px a second
            /** @this {Fields} */
            function setX(/** @type {number} */ x) {
                if (!watch.muted && x !== this._x && x !== 0) {
                    watch._note(this._lines.x, isSudden(this._x, x), setX);
                }
                this._x = x;
            }
            /** @this {Fields} */
            function setY(/** @type {number} */ y) {
                if (!watch.muted && y !== this._y && y !== 0) {
                    watch._note(this._lines.y, isSudden(this._y, y), setY);
                }
                this._y = y;
            }
            return {
                x: { get() { return /** @type {Fields} */ (this)._x; }, set: setX, enumerable: true },
                y: { get() { return /** @type {Fields} */ (this)._y; }, set: setY, enumerable: true },
            };
        }
    }

    /** Works out who stops whom, from the colliders that ran in a tick. */
    class Colliders {
        constructor() {
            /** @type {any[]} Both sides of each, one after the other. */
            this.calls = [];
            /** @type {unknown[]} All that the last answer came from. */
            this.grounds = [];
            this.compared = 0;
            this.differs = true;
        }

        /**
         * @param {any} side
         * @returns {any[] | undefined} What it holds, if it is a list or a group.
         */
        static itemsOf(side) {
            return Array.isArray(side) ? side : side && side.isParent && side.children && side.children.entries;
        }

        /**
         * @param {any} side
         * @param {(member: any) => void} visit Takes each body and tile layer.
         */
        static forMembers(side, visit) {
            const items = Colliders.itemsOf(side);
            if (items) {
                items.forEach((item) => Colliders.forMembers(item, visit));
            } else if (side) {
                visit(side.body || side);
            }
        }

        /** @param {unknown} value Something that the answer depends on. */
        note(value) {
            if (this.grounds[this.compared] !== value) {
                this.grounds[this.compared] = value;
                this.differs = true;
            }
            ++this.compared;
        }

        /** @param {any} side */
        _noteSide(side) {
            const items = Colliders.itemsOf(side);
            this.note(items ? items.length : side);
            if (side && (items || side.isTilemap)) {
                this.note(side.collisionMask);
                this.note(side.collisionCategory);
            }
            for (let i = 0; items && i < items.length; ++i) {
                this._noteSide(items[i]);
            }
        }

        /** Whether any of them, or anything noted, is other than in the tick before. */
        haveChanged() {
            const seen = new Map();
            for (const side of this.calls) {
                this.note(seen.get(side));
                if (!seen.has(side)) {
                    seen.set(side, seen.size);
                    this._noteSide(side);
                }
            }
            const changed = this.differs || this.compared !== this.grounds.length;
            this.grounds.length = this.compared;
            this.compared = 0;
            this.differs = false;
            return changed;
        }

        /**
         * @param {(member: any) => Part | undefined} partOf Each part learns which sides it is on.
         * @returns {Side[]}
         */
        link(partOf) {
            /** @type {Map<unknown, Side>} */
            const sides = new Map();
            const sideOf = (/** @type {unknown} */ object) => {
                const side = sides.get(object) || new Side(sides.size);
                if (!sides.has(object)) {
                    sides.set(object, side);
                    Colliders.forMembers(object, (member) => side.add(partOf(member)));
                }
                return side;
            };
            for (let i = 0; i < this.calls.length; i += 2) {
                const [a, b] = [this.calls[i], this.calls[i + 1]];
                if (a && b && masksAgree(a.body || a, b.body || b)) {
                    sideOf(a).opposite.add(sideOf(b));
                    sideOf(b).opposite.add(sideOf(a));
                }
            }
            return [...sides.values()];
        }
    }

    /** Follows one Arcade world. Its hooks are on that world and its bodies alone, and change nothing that they do. */
    class Arcade {
        /**
         * @param {GrazeRecorder} trace
         * @param {any} scene
         */
        constructor(trace, scene) {
            this.trace = trace;
            this.scene = scene;
            this.world = scene.physics.world;
            this.lines = new LineWatch(trace.where);
            this.colliders = new Colliders();
            this.names = new Names();
            /** @type {WeakMap<object, Entity>} By body, and by game object, which loses its body when destroyed. */
            this.entities = new WeakMap();
            /** @type {Set<Entity>} Those that are in the trace, or were in this step. */
            this.current = new Set();
            /** @type {Map<unknown, TileLayer>} */
            this.layers = new Map();
            /** @type {Set<any>} The tile layers that colliders and overlaps have used in this tick. */
            this.usedLayers = new Set();
            /** @type {{a: Entity, b: any, normal?: number[], depth?: number, cell?: number[]}[]} */
            this.contacts = [];
            /** @type {Map<string, string>} The tag of the walls that stand for bounds other than the header's. */
            this.frames = new Map();
            /** @type {Set<number>} Key codes. */
            this.held = new Set();
            this.boundsKey = "";
            this.step = 0;
            /** Whether a step is over, and has still to be written. */
            this.pending = false;
            this.seconds = 0;
            this.idleFrames = 0;
            this.ended = false;
        }

        /** @param {any} caller The call site of record(). */
        attach(caller) {
            const { world, trace } = this;
            if (typeof trace.header.scene === "string") {
                warn('record() takes the level from the game. Leave out the setting "scene".');
                trace.header.scene = undefined;
            }
            if (trace.tick === 0 && !trace.engine) {
                lastWords.set(trace, `no frame was recorded. ${noStepCure}`);
            }
            if (this.lines.on) {
                this.lines.findEngine(world, caller);
            }
            this._claim();
            this._hookSteps();
            this._hookBodies();
            this._hookTiles();
            this._listen();
            world.bodies.entries.forEach((/** @type {any} */ body) => this._entityOf(body));
        }

        /** @param {any} object A game object, a body or a tile layer. It has an id only while it is in the trace. */
        idOf(object) {
            const part = this.layers.get(object) || this._find(object);
            return (part && part.id) || undefined;
        }

        /**
         * @param {any} object
         * @param {Fields} fields They stay with it, but for those of one frame.
         */
        amend(object, fields) {
            const entity = this._find(object);
            if (entity) {
                const { teleport, grounded = entity.told, ...lasting } = fields;
                [...frameOnlyKeys, ...getterKeys, "shape", "angle"].forEach((key) => delete lasting[key]);
                if (teleport) {
                    this._teleport(entity);
                }
                const amended = { ...entity.amended, ...lasting };
                if (json(amended) !== json(entity.amended)) {
                    entity.recast = this.colliders.differs = true;
                }
                Object.assign(entity, { amended, told: grounded });
            }
            return Boolean(entity);
        }

        /** @param {any} object */
        _find(object) {
            const body = object && (object.body || object);
            return body && body.checkCollision && body.position ? this._entityOf(body) : this.entities.get(object);
        }

        /** @param {Entity} entity Within a step it takes two, as the body follows its game object only in the next. */
        _teleport(entity) {
            entity.teleportUntil = Math.max(this.step, entity.stepped) + 1;
        }

        /**
         * @param {any} body
         * @param {boolean} [isNew] Whether it is just being added to the world.
         */
        _entityOf(body, isNew = false) {
            let entity = this.entities.get(body);
            if (!entity) {
                entity = new Entity(body);
                entity.born = this.step;
                this.entities.set(body, entity);
                this.entities.set(body.gameObject || body, entity);
                if (entity.isDynamic && this.lines.on) {
                    this.lines.watch(entity, isNew && Boolean(entity.object));
                }
                if (entity.isDynamic) {
                    this._hookBody(entity);
                }
            }
            return entity;
        }

        // Hooks

        _listen() {
            const { events, game } = this.scene.sys;
            const keyboard = this.scene.input && this.scene.input.keyboard;
            const release = () => this.held.clear();
            /** @type {[any, string, Function][]} */
            const listeners = [
                [events, "postupdate", () => this._afterUpdate()],
                [events, "pause", release],
                [events, "sleep", release],
                [game && game.events, "blur", release],
                [keyboard, "keydown", (/** @type {Fields} */ event) => this.held.add(event.keyCode)],
                [keyboard, "keyup", (/** @type {Fields} */ event) => this.held.delete(event.keyCode)],
            ];
            listeners.forEach(([emitter, name, listener]) => emitter && emitter.on(name, listener));
            events.once("shutdown", () => {
                listeners.forEach(([emitter, name, listener]) => emitter && emitter.off(name, listener));
                this.ended = true;
            });
        }

        _hookSteps() {
            const { world } = this;
            this.lines.mute(world, "updateMotion");
            wrap(world, "updateMotion", (original) => (/** @type {any} */ body, /** @type {number} */ delta) => {
                if (this.lines.tick === this.step) {
                    this._flush();
                    this.lines.nextTick();
                }
                original(body, delta);
                const entity = this._entityOf(body);
                const seconds = body.directControl ? 0 : delta;
                const [dx, dy] = [body.velocity.x * seconds, body.velocity.y * seconds];
                entity.wantedX = body.position.x + dx;
                entity.wantedY = body.position.y + dy;
                entity.stride = Math.abs(dx) + Math.abs(dy);
                entity.chooseLine(this.lines.tick - 1);
                if (!entity.isWatched && entity.stepped === this.step && entity.wasMoved()) {
                    entity.where = undefined;
                    this.lines.watchPlace(entity);
                }
                entity.stepped = this.step + 1;
            });
            wrap(world, "collideObjects", (original) => (/** @type {any[]} */ ...given) => {
                const [a, b, , , , overlapOnly] = given;
                if (!overlapOnly) {
                    this.colliders.calls.push(a, b === undefined || (!b && Array.isArray(a)) ? a : b);
                }
                return original.apply(world, given);
            });
            world.on("worldstep", (/** @type {number} */ delta) => this._afterStep(delta));
        }

        _hookBodies() {
            const { world } = this;
            wrap(world, "add", (original) => {
                const add = (/** @type {any} */ body) => {
                    const { lines: { made }, isDynamic } = this._entityOf(body, true);
                    made.where = made.where || (this.lines.on && isDynamic ? gameLine(add, 12) : undefined);
                    return original.call(world, body);
                };
                return add;
            });
            wrap(world, "wrapObject", (original) => (/** @type {any} */ object, /** @type {number} */ padding) => {
                const { x, y } = object;
                original.call(world, object, padding);
                if (Math.abs(object.x - x) + Math.abs(object.y - y) > 1) {
                    this.amend(object, { teleport: true });
                }
            });
            wrap(world, "separate", (original) => (/** @type {any[]} */ ...given) =>
                world.intersects(given[0], given[1]) ? this._separate(original, given) : original.apply(world, given));
        }

        /** @param {Entity} entity */
        _hookBody(entity) {
            const body = entity.source;
            wrap(body, "reset", (original) => (/** @type {number} */ x, /** @type {number} */ y) => {
                this._teleport(entity);
                return original.call(body, x, y);
            });
            wrap(body, "checkWorldBounds", (original) => () => {
                const { x, y } = body.position;
                const result = original.call(body);
                if (result && entity.stepped > this.step && entity.teleportUntil <= this.step + 1) {
                    this._blockOnAxes(entity, "bounds", body.position.x - x, body.position.y - y, undefined);
                }
                return result;
            });
        }

        /**
         * @param {Function} original
         * @param {any[]} given Two bodies that overlap, the game's filter, its context, and whether it is an overlap.
         */
        _separate(original, [first, second, filter, context, overlapOnly]) {
            const [a, b] = [this._entityOf(first), this._entityOf(second)];
            const { muted } = this.lines;
            let [x, y, refused] = [first.position.x - second.position.x, first.position.y - second.position.y, false];
            const ask = (/** @type {unknown[]} */ ...objects) => {
                this.lines.muted = muted;
                refused = filter.apply(context, objects) === false;
                this.lines.muted = true;
                [x, y] = [first.position.x - second.position.x, first.position.y - second.position.y];
                return !refused;
            };
            this.lines.muted = true;
            const result = original.call(this.world, first, second, filter && ask, context, overlapOnly);
            this.lines.muted = muted;
            const [dx, dy] = [first.position.x - second.position.x - x, first.position.y - second.position.y - y];
            if (result && (dx !== 0 || dy !== 0)) {
                this._blockOfBodies(a, b, dx, dy);
                return result;
            }
            if (result) {
                this._meet({ a, b });
            }
            if (!overlapOnly && (refused || Arcade._isPorous(first) || Arcade._isPorous(second))) {
                a.passing.add(b);
                b.passing.add(a);
            }
            return result;
        }

        /** @param {any} body Whether it is meant to overlap what it collides with, in ways that Graze cannot know. */
        static _isPorous(body) {
            const isMover = body.physicsType === dynamicBody && !body.immovable;
            return body.customSeparateX || body.customSeparateY || (isMover && sidesOfBody(body) !== allSides);
        }

        /**
         * @param {Entity} a
         * @param {Entity} b
         * @param {number} dx How far `a` was moved from `b`.
         * @param {number} dy
         */
        _blockOfBodies(a, b, dx, dy) {
            const isSlanted = (a.source.isCircle || b.source.isCircle) && a.source.overlapR > 0;
            // Boxes part along one axis. What is added across it is a platform's ride.
            const push = isSlanted ? [dx, dy] : dy !== 0 ? [0, dy] : [dx, 0];
            const depth = Math.hypot(push[0], push[1]);
            const normal = push.map((part) => rounded(part / depth));
            this._meet({ a, b, normal, depth });
            for (const [one, other, up] of /** @type {[Entity, Entity, number][]} */ ([[a, b, -1], [b, a, 1]])) {
                one.passing.delete(other);
                one.grounded = one.grounded || normal[1] * up > 0.5;
                one.stops.push({ x: one.x, y: one.y, other });
            }
        }

        _hookTiles() {
            const { world } = this;
            wrap(world, "collideSpriteVsTilemapLayer", (original) => (/** @type {any[]} */ ...given) => {
                this.usedLayers.add(given[1]);
                return original.apply(world, given);
            });
            wrap(world, "collideSpriteVsTilesHandler", (original) => (/** @type {any[]} */ ...given) =>
                this._collideTiles(original, given));
        }

        /**
         * @param {Function} original
         * @param {any[]} given
         */
        _collideTiles(original, [object, tiles, callback, filter, context, overlapOnly, isLayer]) {
            const body = object.body || object;
            const entity = this._entityOf(body);
            const { muted } = this.lines;
            let [x, y] = [0, 0];
            const ask = (/** @type {unknown} */ _, /** @type {any} */ tile) => {
                this.lines.muted = muted;
                const goesOn = !filter || filter.call(context, object, tile);
                const hasCallback = tile.collisionCallback || tile.layer.callbacks[tile.index];
                const layer = this.layers.get(tile.tilemapLayer);
                if (layer && !overlapOnly && (!goesOn || hasCallback || Arcade._isPorous(body))) {
                    entity.passing.add(layer);
                }
                this.lines.muted = muted || !hasCallback;
                ({ x, y } = body.position);
                return goesOn;
            };
            const tell = (/** @type {unknown} */ _, /** @type {any} */ tile) => {
                this.lines.muted = muted;
                this._meetTile(entity, tile, body.position.x - x, body.position.y - y, isLayer);
                return callback && callback.call(context, object, tile);
            };
            const result = original.call(this.world, object, tiles, tell, ask, context, overlapOnly, isLayer);
            this.lines.muted = muted;
            return result;
        }

        /**
         * @param {Entity} entity
         * @param {any} tile
         * @param {number} dx How far the tile pushed it.
         * @param {number} dy
         * @param {boolean} isLayer Else the game chose the tiles itself, and any of them may block.
         */
        _meetTile(entity, tile, dx, dy, isLayer) {
            const [b, cell] = [tile.tilemapLayer, [tile.x, tile.y]];
            this.usedLayers.add(b);
            if (isLayer && (dx !== 0 || dy !== 0)) {
                this._blockOnAxes(entity, b, dx, dy, cell);
            } else if (tile.index >= 0) {
                this._meet({ a: entity, b, cell });
            }
        }

        /**
         * @param {Entity} a
         * @param {any} b A tile layer, or "bounds".
         * @param {number} dx
         * @param {number} dy
         * @param {number[] | undefined} cell
         */
        _blockOnAxes(a, b, dx, dy, cell) {
            if (dx !== 0) {
                this._meet({ a, b, normal: [Math.sign(dx), 0], depth: Math.abs(dx), cell });
            }
            if (dy !== 0) {
                this._meet({ a, b, normal: [0, Math.sign(dy)], depth: Math.abs(dy), cell });
            }
            a.grounded = a.grounded || dy < 0;
            const layer = this.layers.get(b);
            const { x, y, w, h } = cell && layer ? layer.first : a;
            const [column, row] = cell && layer ? cell : [0, 0];
            a.stops.push({ x: a.x, y: a.y, other: { x: x + column * w, y: y + row * h, w, h } });
        }

        /** @param {Arcade["contacts"][0]} contact Its bodies are looked at now, since its callback may destroy them. */
        _meet(contact) {
            this.contacts.push(contact);
            this._see(contact.a);
            if (contact.b instanceof Entity) {
                this._see(contact.b);
            }
        }

        /** @param {Entity} entity */
        _see(entity) {
            const step = this.pending ? this.step : this.step + 1;
            // A new body has its offset and its scale only once a step has begun with it.
            const isSettled = !entity.isDynamic || (entity.source.moves ? entity.stepped === step : entity.born < step);
            if (isSettled && entity.source.width > 0 && entity.source.height > 0) {
                entity.sample();
                entity.present = step;
                this.current.add(entity);
            }
        }

        // Frames

        /** @param {number} delta Seconds. */
        _afterStep(delta) {
            this._flush();
            this.lines.tick = this.step + 1;
            this.seconds += delta;
            for (const bodies of [this.world.bodies, this.world.staticBodies]) {
                for (const body of bodies.entries) {
                    if (body.enable) {
                        this._see(this._entityOf(body));
                    }
                }
            }
            ++this.step;
            this.pending = true;
        }

        _afterUpdate() {
            if (this.pending) {
                this._flush();
                return;
            }
            this._forgetTick();
            if (this.step === 0 && ++this.idleFrames === 600) {
                warn(`no frame was recorded. ${noStepCure}`);
            }
        }

        _flush() {
            if (!this.pending) {
                return;
            }
            try {
                if (!this.ended && this._claim()) {
                    this._writeFrame();
                }
            } catch (error) {
                this.ended = true;
                warn(`the recording has stopped, and the game goes on: ${/** @type {Error} */ (error).stack}`);
            }
            this.pending = false;
            this._forgetTick();
        }

        _forgetTick() {
            this.colliders.calls.length = 0;
            this.contacts.length = 0;
            this.usedLayers.clear();
            for (const entity of this.current) {
                entity.grounded = false;
                if (entity.stops.length > 0) {
                    entity.stops = [];
                }
                if (!entity.id) {
                    this.current.delete(entity);
                }
            }
        }

        /** Takes the recorder over from a scene that no longer runs. */
        _claim() {
            const { engine } = this.trace;
            if (engine && engine !== this && !engine.ended && engine.scene.sys.isActive()) {
                if (this.step > 1) {
                    warn('two scenes run at once, and only the first is recorded. Give each its own "file".');
                }
                return false;
            }
            if (engine !== this) {
                this.trace.engine = this;
                this.trace._nextRun({});
            }
            return true;
        }

        _writeFrame() {
            const { trace } = this;
            if (trace.tick > 0 && [...this.usedLayers].some((source) => this._isUnlike(source))) {
                trace._nextRun({});
            }
            if (trace.tick === 0) {
                this._beginRun();
            }
            const present = [...this.current].filter((entity) => entity.present === this.step);
            this.current.forEach((entity) => entity.present !== this.step && this._drop(entity));
            if (this._haveRolesChanged(present)) {
                this._castRoles(present);
            }
            const movers = present.filter((entity) => !entity.isWall);
            this.layers.forEach((own) => own.source.layer ? own.recordChanges(trace, movers) : this._clear(own));
            present.forEach((entity, index) => this._writeEntity(entity, (index + this.step) % 60 === 0));
            this.contacts.forEach((contact) => this._writeContact(contact));
            this._writeKeys();
            trace._endFrame(Math.round(this.seconds * 1e9) / 1e9);
        }

        /** @param {any} source A tile layer. Only a header can add one, or say where it lies. */
        _isUnlike(source) {
            const layer = this.layers.get(source);
            if (!layer || !source.layer) {
                return Boolean(source.layer);
            }
            const moved = json(layer.firstCell()) !== json(layer.first);
            if (moved) {
                warn(`the tile layer "${layer.id}" moves, and each move begins another run. Record it at rest.`);
            }
            return moved;
        }

        /** @param {TileLayer} layer One that the game has destroyed. */
        _clear(layer) {
            layer.codes.forEach((codes, row) => codes.forEach((code, column) => {
                if (code >= 0) {
                    this.trace.cell(layer.id, column, row, ".");
                }
            }));
            this.layers.delete(layer.source);
        }

        _beginRun() {
            const { trace, world } = this;
            this.names = new Names();
            trace.level.layers.forEach(({ id }) => this.names.fresh(id));
            this.current.forEach((entity) => Object.assign(entity, { id: "", passed: [] }).passing.clear());
            this.frames.clear();
            this.colliders.differs = true;
            Object.assign(trace.header, { velocity: "per_second", tick_rate: Math.round(world.fps) });
            const { x, y, width, height } = world.bounds;
            const { left, right, up, down } = world.checkCollision;
            const edge = (/** @type {boolean} */ blocks) => blocks ? "solid" : "open";
            const edges = { left: edge(left), right: edge(right), top: edge(up), bottom: edge(down) };
            const isBounded = [width, height].every((size) => size > 0 && size < 1e7);
            trace.level.world = isBounded ? { bounds: [x, y, width, height], edges } : {};
            this.boundsKey = isBounded ? this._keyOfBounds(world.bounds) : "";
            this._addLayers();
        }

        _addLayers() {
            const collides = (/** @type {Fields[]} */ row) => row.some((tile) => tile && tile.collides);
            const shown = this.scene.sys.displayList ? this.scene.sys.displayList.list : [];
            const solid = shown.filter((/** @type {any} */ own) => own.isTilemap && own.layer.data.some(collides));
            const sources = [...new Set([...this.usedLayers, ...this.layers.keys(), ...solid])];
            const types = new TileTypes();
            this.layers = new Map(sources.filter(({ layer }) => layer).map((own) => [own, new TileLayer(own, types)]));
            for (const layer of this.layers.values()) {
                const { x, y, w, h } = layer.first;
                const rows = layer.codes.map((row) => row.map((code) => types.glyphOf(code)).join(""));
                layer.id = this.names.fresh(layer.source.name || layer.source.layer.name || "layer");
                this.trace._addLayer(layer.id, [w, h], [x, y], rows, types.types);
            }
        }

        /** @param {Entity} entity */
        _drop(entity) {
            if (entity.id) {
                this.trace.remove(entity.id);
                this.names.free(entity, this.trace.tick);
            }
        }

        /** @param {Entity[]} present */
        _haveRolesChanged(present) {
            const { colliders } = this;
            const usual = this._keyOfBounds(this.world.bounds);
            colliders.note(usual);
            for (const entity of present) {
                const body = entity.source;
                const flags = (body.immovable ? 1 : 0) + (body.moves ? 2 : 0) + (body.isCircle ? 4 : 0);
                const bounds = body.collideWorldBounds && (body.customBoundsRectangle || this.world.bounds);
                colliders.differs = colliders.differs || !entity.id;
                colliders.note(entity);
                colliders.note(flags * 16 + sidesOfBody(body));
                colliders.note(body.collisionMask);
                colliders.note(body.collisionCategory);
                colliders.note(bounds && (bounds === this.world.bounds || this._keyOfBounds(bounds)));
            }
            return colliders.haveChanged();
        }

        /** @param {Entity[]} present Each becomes a wall or a body, solid or not, and ignores what cannot stop it. */
        _castRoles(present) {
            const layers = [...this.layers.values()];
            [...layers, ...present].forEach((part) => part.leaveSides());
            const sides = this.colliders.link((member) => {
                const entity = this.entities.get(member);
                const collides = entity && entity.present === this.step && sidesOfBody(entity.source) !== 0;
                return collides ? entity : this.layers.get(member);
            });
            sides.forEach((side) => side.yields && side.opposite.forEach((other) => (other.blocks = true)));
            /** @type {Map<string, Kind[]>} By the sides that they are on. */
            const kinds = new Map();
            for (const entity of present) {
                this._enlist(entity, layers);
                if (entity.sides.some((side) => side.blocks)) {
                    entity.cast(entity.yields() ? allSides : sidesOfBody(entity.source), entity.kindIn(kinds).tag);
                } else {
                    entity.cast(0, "");
                }
            }
            this._writeIgnores(present.filter(({ isWall }) => !isWall), layers, [...kinds.values()].flat());
        }

        /**
         * @param {Entity} entity
         * @param {TileLayer[]} layers
         */
        _enlist(entity, layers) {
            const { source } = entity;
            const meetsTiles = entity.isDynamic && layers.some((layer) => entity.faces(layer));
            // Tiles and bounds stop even an immovable body.
            const isMover = entity.yields() || (source.moves && (meetsTiles || source.collideWorldBounds));
            if (entity.isWall && isMover) {
                this._drop(entity);
                entity.isWall = false;
            }
            if (!entity.id) {
                entity.name = entity.name || nameOf(entity, this.scene);
                this.names.give(entity, this.trace.tick);
                entity.recast = true;
                entity.findFields();
                if (entity.id === entity.name) {
                    this.lines.watchPlace(entity);
                }
            }
            // Against tiles, Arcade takes a circle for its box.
            const facesBodies = (/** @type {Side} */ side) => [...side.opposite].some(({ hasBodies }) => hasBodies);
            const isRound = source.isCircle && (entity.isWall || !meetsTiles || entity.sides.some(facesBodies));
            entity.recast = entity.recast || isRound !== entity.isRound;
            entity.isRound = isRound;
        }

        /**
         * @param {Entity[]} movers
         * @param {TileLayer[]} layers
         * @param {Kind[]} kinds
         */
        _writeIgnores(movers, layers, kinds) {
            const usual = this._keyOfBounds(this.world.bounds);
            const keys = movers.map(({ source: { collideWorldBounds, customBoundsRectangle: own } }) =>
                collideWorldBounds && (!own || own === this.world.bounds ? usual : this._keyOfBounds(own)));
            this._writeFrames(new Set(keys.filter((key) => key && key !== this.boundsKey)));
            movers.forEach((entity, index) => {
                const tags = keys[index] === this.boundsKey ? [] : ["bounds"];
                const stops = (/** @type {Entity} */ own) => entity.faces(own) && (entity.yields() || own.yields());
                this.frames.forEach((tag, key) => key === keys[index] || tags.push(tag));
                layers.forEach((layer) => entity.faces(layer) || tags.push(layer.id));
                kinds.forEach(({ first, tag }) => stops(first) || tags.push(tag));
                entity.ignore(entity.amended.ignores ? tags.concat(entity.amended.ignores) : tags);
            });
        }

        /** @param {any} bounds */
        _keyOfBounds({ x, y, width, height }) {
            const { left, right, up, down } = this.world.checkCollision;
            return `${x},${y},${width},${height},${Number(left)},${Number(right)},${Number(up)},${Number(down)}`;
        }

        /** @param {Set<string>} keys Bounds that moved, and a body's own, are four walls each. */
        _writeFrames(keys) {
            const sides = ["left", "right", "top", "bottom"];
            const unused = [...this.frames].filter(([key]) => !keys.has(key));
            unused.forEach(([key]) => this.frames.delete(key));
            const spare = unused.map(([, tag]) => tag);
            for (const key of [...keys].filter((own) => !this.frames.has(own))) {
                const tag = spare.shift() || this.names.fresh("edge");
                const [x, y, w, h, ...blocks] = key.split(",").map(Number);
                // Where there is no edge, its neighbours go on.
                const [left, right, top, bottom] = blocks.map((flag) => flag ? 32 : 4096);
                const upright = { y: y - top, w: 32, h: top + h + bottom };
                const level = { x: x - left, w: left + w + right, h: 32 };
                const boxes = [{ x: x - 32, ...upright }, { x: x + w, ...upright }, { y: y - 32, ...level },
                    { y: y + h, ...level }];
                boxes.forEach((box, i) => this.trace.wall(`${tag}-${sides[i]}`,
                    { ...box, solid: blocks[i] === 1, tags: [tag], teleport: true }));
                this.frames.set(key, tag);
            }
            spare.forEach((tag) => sides.forEach((side) => this.trace.remove(`${tag}-${side}`)));
        }

        /**
         * @param {Entity} entity
         * @param {boolean} looksForFields
         */
        _writeEntity(entity, looksForFields) {
            if (looksForFields && (entity.isDynamic || this.step % 600 < 60)) {
                entity.findFields();
            }
            const { recast, isWall } = entity;
            const properties = entity.properties(recast);
            const ignores = isWall ? undefined : entity.ignoresNow() || (recast ? entity.ignores : undefined);
            if (recast || properties || ignores || entity.resized) {
                const role = recast ? entity.role() : {};
                this.trace._update(entity.id, Object.assign(entity.outline(), role, { properties, ignores }));
            }
            if (!isWall || entity.changed || recast) {
                this._writeMotion(entity);
            }
            entity.changed = entity.resized = entity.recast = false;
        }

        /** @param {Entity} entity */
        _writeMotion(entity) {
            const entry = this.trace.frame.entry(entity.id);
            const [x, y] = entity.anchorAt(entity.x, entity.y);
            entry.motion = `,"x":${numberText(x)},"y":${numberText(y)}`;
            entry.once = this.step <= entity.teleportUntil ? ',"teleport":true' : "";
            if (entity.isWall) {
                return;
            }
            entry.motion += `,"vx":${numberText(rounded(entity.vx))},"vy":${numberText(rounded(entity.vy))}`;
            const grounded = entity.footing(this.world);
            entry.motion += grounded === undefined ? "" : grounded ? ',"grounded":true' : ',"grounded":false';
            if (entity.stops.length > 0 && entity.stepped === this.step) {
                const [wantedX, wantedY] = entity.anchorAt(entity.wantedX, entity.wantedY);
                const via = entity.via();
                entry.once += `,"wanted":[${numberText(wantedX)},${numberText(wantedY)}]`;
                entry.once += via ? `,"via":${json(via)}` : "";
            }
            entry.once += entity.where ? `,"where":${quoted(entity.where)}` : "";
        }

        /** @param {Arcade["contacts"][0]} contact */
        _writeContact({ a, b, normal, depth, cell }) {
            const other = b instanceof Entity ? b : this.layers.get(b);
            const id = b === "bounds" ? this._edgeOf(a, normal || []) : other && other.id;
            if (!a.id || !id || (a.isWall && !(other instanceof Entity && !other.isWall))) {
                return;
            }
            const block = normal ? `,"normal":[${normal[0]},${normal[1]}],"depth":${json(rounded(depth || 0))}` : "";
            const place = cell ? `,"cell":[${cell[0]},${cell[1]}]` : "";
            this.trace.frame.add("contacts", `{"a":${quoted(a.id)},"b":${quoted(id)}${block}${place}}`);
        }

        /**
         * @param {Entity} entity
         * @param {number[]} normal
         */
        _edgeOf({ source }, [x, y]) {
            const tag = this.frames.size > 0 &&
                this.frames.get(this._keyOfBounds(source.customBoundsRectangle || this.world.bounds));
            return tag ? `${tag}-${x > 0 ? "left" : x < 0 ? "right" : y > 0 ? "top" : "bottom"}` : "bounds";
        }

        _writeKeys() {
            const keyboard = this.scene.input && this.scene.input.keyboard;
            const keys = (keyboard && keyboard.keys) || [];
            const isHeld = (/** @type {number} */ code) => keys[code] ? keys[code].isDown : this.held.has(code);
            keyWords.forEach(([word, codes]) => codes.some(isHeld) && this.trace.input(word));
        }
    }

    host.GrazeRecorder = GrazeRecorder;
    if (typeof module === "object") {
        module.exports = GrazeRecorder;
    }
})();
