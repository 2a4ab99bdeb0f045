"""Prints the same with and without the adapter, however slow the machine."""
import pygame
from pygame import event

A, B, C = range(pygame.USEREVENT + 1, pygame.USEREVENT + 4)


def post(*kinds: int) -> None:
    for number, kind in enumerate(kinds):
        event.post(event.Event(kind, number=number))


def show(events: list[event.Event]) -> None:
    print([one.number for one in events if one.type in (A, B, C)])


pygame.init()
pygame.display.set_mode((8, 8))
pygame.time.wait(60)
event.clear()
post(A, B, A, C)
print(event.peek(B), event.peek([pygame.QUIT]), event.poll().number)
show(event.get([C, A]))
post(C, A)
show(event.get(exclude=C))
post(A, B)
event.clear(A)
show(event.get())
print(bool(event.poll()))
event.set_blocked([A])
post(A, B)
print(event.get_blocked(A), event.get_blocked(B), event.get_blocked([A, B]))
show(event.get())
event.set_blocked(None)
event.set_allowed(C)
post(A, B, C)
show(event.get())
event.set_allowed(None)

pygame.time.set_timer(event.Event(A, number=7), 10, 2)
while not event.peek(A):
    pygame.time.wait(20)
print(event.get(A)[0].number)
pygame.key.set_repeat(30)
pygame.time.set_timer(B, 20)
print(pygame.key.get_repeat(), len(pygame.key.get_pressed()), len(pygame.mouse.get_pressed(5)))
pygame.quit()
try:
    event.get()
except pygame.error as error:
    print(error)
pygame.init()
pygame.display.set_mode((8, 8))
pygame.time.wait(100)
print("a timer outlives pygame", event.peek(B), pygame.key.get_repeat())
print("done")
