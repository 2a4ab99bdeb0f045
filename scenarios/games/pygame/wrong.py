"""A ship crosses the screen in ten seconds, on a machine that keeps up."""
import pygame

screen = pygame.display.set_mode((1200, 100))
clock = pygame.time.Clock()
x = 0.0

while not pygame.event.get(pygame.QUIT):
    dt = clock.tick(60) / 1000
    x += 2
    screen.fill("black")
    pygame.draw.circle(screen, "white", (x, 50), 10)
    pygame.display.flip()
