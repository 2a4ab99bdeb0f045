import {Application, Sprite, Texture} from "pixi.js";

async function start(): Promise<void> {
    const app = new Application();
    await app.init({width: 640, height: 200, preference: "webgl"});
    document.body.append(app.canvas);
    const raft = app.stage.addChild(new Sprite({texture: Texture.WHITE, width: 30, height: 10}));
    app.ticker.maxFPS = 60;
    app.ticker.add(ticker => {
        raft.y += 0.3 * ticker.deltaTime;
        raft.x += 2;  // The fault.
    });
}

start();
