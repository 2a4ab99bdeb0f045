"""Prints what a player does, until Escape."""
import pygame

pygame.init()
pygame.display.set_mode((200, 200))
pygame.display.flip()
clock = pygame.time.Clock()
clock.tick(50)
print("ready", flush=True)
while True:
    clock.tick(50)
    for event in pygame.event.get():
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            keys = pygame.key.get_pressed()
            print("held", [place for place, down in enumerate(keys) if down and place != 41])
            print("done")
            raise SystemExit
        if event.type == pygame.KEYDOWN:
            print("key", event.key, event.scancode, repr(event.unicode), event.mod & 0xff)
        elif event.type == pygame.TEXTINPUT:
            print("text", event.text)
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            print(pygame.event.event_name(event.type), event.button, event.pos)
        elif event.type == pygame.MOUSEWHEEL:
            print("wheel", event.x, event.y)
