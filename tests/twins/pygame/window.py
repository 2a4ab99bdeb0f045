"""Prints the same in a real window as under the adapter."""
import pygame
from pygame._sdl2 import video

pygame.init()
mouse, display = pygame.mouse, pygame.display
display.set_mode((64, 64))
pygame.time.Clock().tick(50)
for cursor in ((pygame.SYSTEM_CURSOR_HAND,), pygame.cursors.diamond,
               ((1, 2), pygame.Surface((8, 8)))):
    mouse.set_cursor(*cursor)
    print(mouse.get_cursor().type, mouse.get_cursor()[0])
pygame.event.get()
for grab in (True, False):
    pygame.event.set_grab(grab)
    print(pygame.event.get_grab(), mouse.set_visible(not grab), mouse.get_visible())
print(pygame.key.get_pressed().count(True), "window" in display.get_wm_info())
for flag in (pygame.RESIZABLE, pygame.OPENGL):
    print(bool(display.set_mode((64, 64), flag).get_flags() & flag))
    display.flip()
video.Renderer(video.Window(size=(8, 8)), vsync=True).present()
print("done")
