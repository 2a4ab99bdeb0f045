import Phaser from "phaser";

declare const RIGHT: boolean;

class Glider extends Phaser.GameObjects.Rectangle {
    glide(seconds: number): void {
        this.angle += 30 * seconds;
        this.x += RIGHT ? 120 * seconds : 2;  // The fault.
    }
}

class Sky extends Phaser.Scene {
    private glider!: Glider;

    create(): void {
        this.glider = this.add.existing(new Glider(this, 20, 100, 30, 10, 0xffcc00));
    }

    update(_: number, delta: number): void {
        this.glider.glide(delta / 1000);
    }
}

new Phaser.Game({type: Phaser.WEBGL, width: 640, height: 200, scene: Sky, banner: false});
