"""The twin of main.lua."""
import random

import pygame

import extras


class Mote:
    def __init__(self):
        self.launch()

    def launch(self):
        self.x, self.y = random.uniform(0, 800), random.uniform(0, 300)
        self.vx, self.vy = random.uniform(-90, 90), random.uniform(20, 120)


class Shot:
    def __init__(self, x):
        self.x, self.y = x, 560.0


screen = pygame.display.set_mode((800, 600))
clock = pygame.time.Clock()
playing, ship, motes, shots = False, 400.0, [Mote() for _ in range(300)], []

while True:
    dt = clock.tick() / 1000
    for event in pygame.event.get(pygame.KEYDOWN):
        if event.key == pygame.K_RETURN:
            playing = True
        elif event.key == pygame.K_SPACE and playing:
            shots.append(Shot(ship))
    screen.fill("black")
    if playing:
        keys = pygame.key.get_pressed()
        ship += (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]) * 200 * dt
        for mote in motes:
            mote.x += mote.vx * dt
            mote.y += mote.vy * dt
            if mote.y > 600:
                mote.launch()
            pygame.draw.rect(screen, "white", (mote.x, mote.y, 3, 3))
        for shot in shots:
            shot.y -= 400 * dt
            pygame.draw.rect(screen, "white", (shot.x, shot.y, 2, 8))
        shots = [shot for shot in shots if shot.y >= 0]
        extras.update(dt)
        for row, gauge in enumerate(vars(extras.gauges).values()):
            pygame.draw.rect(screen, "white", (gauge, 12 * row, 8, 8))
        pygame.draw.rect(screen, "white", (ship, 570, 30, 10))
    pygame.display.flip()
