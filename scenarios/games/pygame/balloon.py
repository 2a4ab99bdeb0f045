"""Fly a balloon over the hills. It was written at 60 FPS, and three lines depend on that."""
import math

import pygame

pygame.init()
screen = pygame.display.set_mode((480, 300))
font = pygame.font.Font(None, 28)
clock = pygame.time.Clock()


class Balloon:
    def __init__(self):
        self.x, self.y = 120.0, 130.0
        self.fuel = 150.0
        self.flame, self.since_flicker = 0, 0.0

    def fly(self, dt, burning):
        self.x += 2.5
        self.y = max(40, min(200, self.y + (-70 if burning else 25) * dt))
        if burning:
            self.fuel = max(0, self.fuel - 0.4)
        self.since_flicker += dt
        while self.since_flicker >= 0.09:
            self.since_flicker -= 0.09
            self.flame = (self.flame + 1) % 3

    def draw(self, camera):
        x, y = self.x - camera, self.y
        pygame.draw.polygon(screen, "#7a4a21", [(x - 14, y + 18), (x, y + 46), (x + 14, y + 18)], 1)
        pygame.draw.rect(screen, "#8b5a2b", (x - 7, y + 40, 14, 10))
        pygame.draw.circle(screen, "#ffb703", (x, y + 32), 2 + self.flame)
        pygame.draw.circle(screen, "#e63946", (x, y), 25)


def draw_land(camera):
    screen.fill("#a8dadc")
    pygame.draw.circle(screen, "#fff3b0", (400, 55), 26)
    for depth, top, colour in ((0.3, 190, "#84a98c"), (1, 245, "#52796f")):
        ridge = [(x, top + 22 * math.sin((x + camera * depth) / 70)) for x in range(0, 481, 12)]
        pygame.draw.polygon(screen, colour, [(0, 300), *ridge, (480, 300)])


balloon, camera, flying = Balloon(), 0.0, False
while not pygame.event.get(pygame.QUIT):
    dt = clock.tick(60) / 1000
    keys = pygame.key.get_pressed()
    flying = flying or keys[pygame.K_RETURN]
    if flying:
        balloon.fly(dt, keys[pygame.K_UP] and balloon.fuel > 0)
        camera += (balloon.x - 200 - camera) * 0.02
    draw_land(camera)
    balloon.draw(camera)
    pygame.draw.rect(screen, "#fb8500", (12, 12, balloon.fuel, 10))
    if not flying:
        screen.blit(font.render("Enter to fly, Up to climb", True, "#1d3557"), (170, 120))
    pygame.display.flip()
