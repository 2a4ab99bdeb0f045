"""Prints the same with and without the adapter."""
import pygame

pygame.init()
screen = pygame.display.set_mode((64, 64))
pygame.time.Clock().tick(50)
screen.fill("white", (10, 10, 20, 20))
level = screen.copy()
level.set_colorkey("black")
print(pygame.mask.from_surface(level).count())
print("done")
