// A scripted gamepad, in the web's standard layout.
const BUTTONS =
    ("a b x y leftshoulder rightshoulder triggerleft triggerright back start leftstick " +
     "rightstick dpup dpdown dpleft dpright guide")
        .split(" ");
const AXES = ["leftx", "lefty", "rightx", "righty"];
const PRESSED_FROM = 30 / 255;  // How far a trigger goes before it counts as pressed.
const values = {};
let timestamp = 0, plugged = false;

// As in Chromium, it is a snapshot.
const gamepad = () => ({
    id: "Xbox 360 Controller (STANDARD GAMEPAD)",
    index: 0,
    connected: true,
    mapping: "standard",
    timestamp,
    axes: AXES.map(name => values[name] ?? 0),
    buttons: BUTTONS.map(name => values[name] ?? 0)
                 .map(value => ({pressed: value > PRESSED_FROM, touched: value > 0, value})),
});

function set(name, value) {
    values[name] = Number(value);
    timestamp = performance.now();
}

retick.inEachRealm(({Navigator}) => {
    Navigator.prototype.getGamepads = () => [plugged ? gamepad() : null, null, null, null];
});
Object.assign(
    retick.inputs, {paddown: name => set(name, 1), padup: name => set(name, 0), padaxis: set});

retick.plugGamepadIn = () => {
    plugged = "gamepad" in retick.setup;
    for (const window of plugged ? retick.realms : [])
        window.dispatchEvent(Object.assign(new Event("gamepadconnected"), {gamepad: gamepad()}));
};
