// Skips drawing once the game has loaded: without a GPU it takes nearly all the time. The game's
// own draw functions still run, as games change their state in them.
const CALLS = [
    "clear", "clearRect", "drawArrays", "drawArraysInstanced", "drawElements",
    "drawElementsInstanced", "drawImage", "fill", "fillRect", "fillText", "putImageData", "stroke",
    "strokeRect", "strokeText"
];

retick.stopDrawing = () => {
    for (const {prototype} of
             [CanvasRenderingContext2D, WebGLRenderingContext, WebGL2RenderingContext]) {
        for (const name of CALLS.filter(name => name in prototype)) prototype[name] = () => {};
    }
};
