import {createElement, useEffect, useState} from "react";
import {createRoot} from "react-dom/client";

declare const RIGHT: boolean;

// React renders in a posted message, and only then does the effect ask for the next frame.
function Raft() {
    const [{left, time}, setPlace] = useState({left: 0, time: 0});
    useEffect(() => {
        const id = requestAnimationFrame(now => {
            setPlace({left: left + (RIGHT ? 0.12 * (now - time) : 2), time: now});  // The fault.
        });
        return () => cancelAnimationFrame(id);
    });
    return createElement("p", {style: {position: "absolute", left, width: 30, height: 10}});
}

createRoot(document.body.appendChild(document.createElement("div"))).render(createElement(Raft));
