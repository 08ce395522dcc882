// A small Phaser platformer. With PLANTED set, its dash moves the sprite by hand, and so goes through the gate.

"use strict";

(function () {
    /** @type {any} */
    const host = globalThis;
    const { Phaser, GrazeRecorder } = host;
    const [stone, plank] = [0, 1];
    const rows = [
        "....................",
        "....................",
        "....................",
        "....................",
        "....................",
        "....................",
        "..===...............",
        "....................",
        "#.......#...........",
        "####################",
    ];

    class Cave extends Phaser.Scene {
        create() {
            GrazeRecorder.record(this);
            const data = rows.map((row) => [...row].map((glyph) => "#=".indexOf(glyph)));
            const map = this.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
            const ground = map.createLayer(0, map.addTilesetImage("tiles", "__DEFAULT")).setName("ground");
            ground.setCollision(stone);
            for (const tile of ground.filterTiles((/** @type {any} */ { index }) => index === plank)) {
                tile.setCollision(false, false, true, false);
            }

            this.hero = this.physics.add.existing(this.add.zone(56, 130, 12, 14));
            this.hero.body.setCollideWorldBounds(true);
            this.hero.coins = 0;
            this.gate = this.physics.add.existing(this.add.zone(240, 72, 8, 144), true);
            const coin = this.physics.add.existing(this.add.zone(200, 136, 8, 8).setName("coin"), true);
            const bat = this.physics.add.existing(this.add.zone(100, 136, 8, 8).setName("bat"));
            bat.body.setAllowGravity(false).setVelocityX(40);

            this.physics.add.collider(this.hero, [ground, this.gate]);
            this.physics.add.overlap(this.hero, coin, () => {
                ++this.hero.coins;
                coin.destroy();
            });
            this.keys = this.input.keyboard.addKeys("LEFT,RIGHT,SPACE,X");
        }

        update() {
            const { hero, keys } = this;
            const way = Number(keys.RIGHT.isDown) - Number(keys.LEFT.isDown);
            hero.body.setVelocityX(90 * way); // The run.
            hero.state = way === 0 ? "idle" : "run";
            if (keys.SPACE.isDown && hero.body.onFloor()) {
                hero.body.setVelocityY(-260); // The jump.
            }
            if (Phaser.Input.Keyboard.JustDown(keys.X)) {
                this.dash(way);
            }
        }

        /** @param {number} way */
        dash(way) {
            if (host.PLANTED) {
                this.hero.x += 30 * way; // The bug.
            } else {
                this.hero.body.setVelocityX(300 * way);
            }
        }
    }

    /** @type {[string, number, number][]} Each key, with the frames in which it goes down and up. */
    const presses = [["SPACE", 20, 24], ["RIGHT", 80, 300], ["SPACE", 130, 134], ["X", 270, 272], ["LEFT", 310, 340]];
    const keys = (/** @type {number} */ frame) =>
        presses.filter(([, from, to]) => from <= frame && frame < to).map(([key]) => key);
    host.played = host.play(Cave, { frames: 360, keys });
})();
