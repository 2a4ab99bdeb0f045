import * as THREE from "three";

declare const RIGHT: boolean;

const renderer = new THREE.WebGLRenderer();
renderer.setSize(320, 200);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(60, 1.6);
camera.position.z = 4;
const crate = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
const scene = new THREE.Scene().add(crate);

let before = performance.now();
renderer.setAnimationLoop((now: number) => {
    const seconds = (now - before) / 1000;
    before = now;
    crate.position.x += 0.2 * seconds;
    crate.rotation.y += RIGHT ? 1.2 * seconds : 0.02;  // The fault.
    renderer.render(scene, camera);
});
