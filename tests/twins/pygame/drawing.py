"""Prints the same with and without the adapter."""
import pygame

pygame.init()
screen = pygame.display.set_mode((64, 64))
pygame.time.Clock().tick(50)
areas = []
areas.append(screen.blit(pygame.Surface((30, 20)), (50, 10)))
areas.append(screen.fill("white", (60, 0, 10, 10)))
print(areas, screen.get_bitsize(), screen.get_masks())
print("done")
