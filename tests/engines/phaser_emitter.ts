import Phaser from "phaser";

// With no frequency, an emitter makes a particle in each frame. These fly too fast to overlap.
class Sky extends Phaser.Scene {
    create(): void {
        this.add.particles(20, 50, "__WHITE", {speedX: 600, frequency: 50});
        this.add.particles(20, 100, "__WHITE", {speedX: 600});  // The fault.
    }
}

new Phaser.Game({type: Phaser.WEBGL, width: 640, height: 200, scene: Sky, banner: false});
