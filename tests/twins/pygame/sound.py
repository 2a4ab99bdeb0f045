"""Prints the same with and without the adapter, however slow the machine."""
import wave
from typing import Callable

import pygame
from pygame import mixer
from pygame.mixer import music

ENDED = pygame.USEREVENT + 1


def attempt(action: Callable[[], object]) -> None:
    try:
        print(action())
    except (pygame.error, IndexError, OSError) as error:
        print(type(error).__name__)


def wait_for_end() -> None:
    while pygame.event.wait().type != ENDED:
        pass


for name, seconds in (("short.wav", 0.05), ("long.wav", 60)):
    with wave.open(name, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(int(8000 * seconds)))

attempt(lambda: mixer.Channel(0))
attempt(lambda: music.get_busy())
mixer.pre_init(8000, 8, 1, 256)
pygame.init()
pygame.display.set_mode((8, 8))
short, long = mixer.Sound("short.wav"), mixer.Sound(buffer=bytes(8000 * 60))
print(mixer.get_init(), short.get_length(), len(short.get_raw()), mixer.get_busy())
attempt(lambda: mixer.Channel(8))
attempt(lambda: music.load("none.ogg"))
attempt(music.play)

mixer.set_num_channels(3)
mixer.set_reserved(1)
mixer.Channel(1).set_volume(0.3)
long.set_volume(0.7)
print(mixer.Channel(1).get_volume(), long.get_volume())
first = long.play()
print(first.get_volume(), isinstance(first, mixer.ChannelType), first.get_sound() is long)
print(bool(long.play()), long.play(), long.get_num_channels(), mixer.Channel(0).get_busy())
first.set_volume(0.2, 0.4)
first.set_endevent(ENDED)
first.pause()
print(first.get_volume(), first.get_busy(), first.get_endevent() == ENDED)
first.play(short)
print("cutting in ends the last", len(pygame.event.get(ENDED)))
first.queue(long)
wait_for_end()
while first.get_queue() or first.get_sound() is not long:  # The audio thread moves it on.
    pygame.time.wait(20)
print(first.get_sound() is long, first.get_queue())
first.fadeout(30)
wait_for_end()
mixer.stop()
print(mixer.get_busy())

music.set_endevent(ENDED)
music.set_volume(0.3)
music.load("long.wav")
print(music.get_volume(), music.get_busy())
music.play()
music.pause()
print(music.get_busy())
music.unpause()
print(music.get_busy(), music.get_pos() >= 0)
music.stop()
print(len(pygame.event.get(ENDED)), music.get_pos())
began = pygame.time.get_ticks()
music.play(1, 59.9)
music.queue("long.wav")
wait_for_end()
pygame.time.wait(60)
print("it starts where it is told, once", pygame.time.get_ticks() - began < 30_000,
      music.get_busy())
music.unload()
attempt(music.play)
pygame.quit()
print(mixer.get_init())
print("done")
