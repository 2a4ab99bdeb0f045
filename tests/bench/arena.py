"""A game with a title screen, and three faults behind it. It has BALLS balls of six fields."""
import os
import random

import pygame


class Ball:
    def __init__(self):
        self.x, self.y = random.uniform(0, 800), random.uniform(0, 600)
        self.vx, self.vy = random.uniform(-90, 90), random.uniform(-90, 90)
        self.size = random.randint(2, 4)
        self.color = random.choice((0xFF4040, 0x40FF40, 0x4040FF))


screen = pygame.display.set_mode((800, 600))
clock = pygame.time.Clock()
balls = [Ball() for _ in range(int(os.environ.get("BALLS", 5)))]
playing, hero, camera, fuel = False, 100.0, 0.0, 0.0

while not pygame.event.get(pygame.QUIT):
    dt = clock.tick(int(os.environ.get("CAP", 0))) / 1000
    keys = pygame.key.get_pressed()
    playing = playing or keys[pygame.K_RETURN]
    screen.fill("black")
    if playing:
        if keys[pygame.K_RIGHT]:
            hero += 2
        camera += (hero - camera) / 10
        fuel += 900 * dt * dt
        for ball in balls:
            ball.x = (ball.x + ball.vx * dt) % 800
            ball.y = (ball.y + ball.vy * dt) % 600
            pygame.draw.circle(screen, ball.color, (ball.x, ball.y), ball.size)
        pygame.draw.circle(screen, "white", (400 + hero - camera, 300), 9)
        screen.fill("orange", (0, 0, fuel, 8))
    pygame.display.flip()
