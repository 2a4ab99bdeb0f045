import kaplay from "kaplay";

declare const RIGHT: boolean;

const k = kaplay({width: 640, height: 200, global: false});
const crab = k.add([k.rect(30, 10), k.pos(20, 20)]);
k.onUpdate(() => {
    crab.move(0, 20);
    crab.pos.x += RIGHT ? 120 * k.dt() : 2;  // The fault.
});
