import p5 from "p5";

// p5 skips a frame that comes too soon for 60 FPS.
new p5((sketch: p5) => {
    let x = 0, y = 0;
    sketch.setup = () => void sketch.createCanvas(640, 200);
    sketch.draw = () => {
        y += 0.03 * sketch.deltaTime;
        x += 2;  // The fault.
        sketch.background(0);
        sketch.rect(x, y, 30, 10);
    };
});
