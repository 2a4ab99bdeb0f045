"""500 balls of six fields each, all drawn in every frame. MOVING of them move: by default, all."""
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
balls = [Ball() for _ in range(500)]
MOVING = int(os.environ.get("MOVING", 500))

while not pygame.event.get(pygame.QUIT):
    dt = clock.tick(60) / 1000
    screen.fill("black")
    for ball in balls[:MOVING]:
        ball.x = (ball.x + ball.vx * dt) % 800
        ball.y = (ball.y + ball.vy * dt) % 600
    for ball in balls:
        pygame.draw.circle(screen, ball.color, (ball.x, ball.y), ball.size)
    pygame.display.flip()
