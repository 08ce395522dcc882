// Plays a Phaser scene as fast as it goes, in a page or in Node.

"use strict";

(function () {
    /** @type {any} */
    const host = globalThis;
    let keyEvents = 0;

    /**
     * @param {string} type "keydown" or "keyup".
     * @param {string} name Such as "LEFT".
     */
    function sendKey(type, name) {
        const event = new host.Event(type);
        Object.defineProperty(event, "keyCode", { value: host.Phaser.Input.Keyboard.KeyCodes[name] });
        Object.defineProperty(event, "timeStamp", { value: ++keyEvents });
        host.dispatchEvent(event);
    }

    /**
     * @param {any} scene
     * @param {object} script
     * @param {number} script.frames
     * @param {(frame: number) => string[]} [script.keys] Those held.
     * @param {(frame: number) => number} [script.delta] ms.
     * @param {object} [script.arcade] The physics' settings.
     * @returns {Promise<any>} The game, once it is played.
     */
    async function play(scene, { frames, keys = () => [], delta = () => 1000 / 60, arcade = {} }) {
        const game = new host.Phaser.Game({
            type: host.Phaser.HEADLESS,
            width: 320,
            height: 160,
            banner: false,
            audio: { noAudio: true },
            physics: { default: "arcade", arcade: { gravity: { y: 600 }, ...arcade } },
            scene,
        });
        await new Promise((resolve) => (game.config.postBoot = resolve));
        game.loop.stop();
        let [time, held] = [0, /** @type {string[]} */ ([])];
        for (let frame = 0; frame < frames; ++frame) {
            const now = keys(frame);
            held.filter((key) => !now.includes(key)).forEach((key) => sendKey("keyup", key));
            now.filter((key) => !held.includes(key)).forEach((key) => sendKey("keydown", key));
            held = now;
            time += delta(frame);
            game.headlessStep(time, delta(frame));
        }
        return game;
    }

    host.play = play;
})();
