"""Prints the same with and without the adapter, however slow the machine."""
import copy
import datetime
import pickle
import random
import time

import pygame

pygame.init()
pygame.display.set_mode((8, 8))
clock, meter = pygame.time.Clock(), pygame.time.Clock()
clock.tick(50)
rates, work = [], []
for _ in range(12):
    length = clock.tick(50)
    rates.append(clock.get_fps() > 0)
    work.append(clock.get_rawtime() < length == clock.get_time())
print("rates", rates, "the delay is no work", any(work))

waits = []
for _ in range(5):
    clock.tick(50)
    before = pygame.time.get_ticks()
    meter.tick()
    waits.append(pygame.time.get_ticks() - before)
print("a second clock waits", min(waits) > 5, meter.get_rawtime() == meter.get_time())

now, dice = datetime.datetime.now(), random.Random(4)
print(isinstance(datetime.datetime.min, datetime.datetime), type(now).__name__)
print(pickle.loads(pickle.dumps(now)) == now, copy.deepcopy(dice).random())
print(pickle.loads(pickle.dumps(dice)).randrange(100))
print(len({int(time.asctime()[-4:]), now.year, datetime.date.today().year,
           time.localtime(time.clock_gettime(time.CLOCK_REALTIME)).tm_year}), "year")
try:
    time.sleep(-1)
except ValueError as error:
    print(error, pygame.time.wait(-5) >= 0)
print("done")
