import Phaser from "phaser";

declare const RIGHT: boolean;

// With a frequency of 0, which is the default, an emitter makes a particle in each frame.
class Sky extends Phaser.Scene {
    create(): void {
        const flow = {speedX: 200, lifespan: 2000, frequency: RIGHT ? 50 : 0};
        this.add.particles(20, 100, "__WHITE", flow);  // The fault.
    }
}

new Phaser.Game({type: Phaser.WEBGL, width: 640, height: 200, scene: Sky, banner: false});
