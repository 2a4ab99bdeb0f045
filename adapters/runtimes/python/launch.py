"""Runs a Python game, unmodified, under retick: python3 launch.py ENGINE GAME [ARGS...]"""
import os
import sys

# The adapter is imported as one package with this name, so that it shadows no module of the game's.
PACKAGE = "_retick"

if __name__ == "__main__":
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [folder for folder in sys.path if folder != here]
    package = sys.modules[PACKAGE] = type(sys)(PACKAGE)
    package.__path__ = [os.path.dirname(os.path.dirname(here))]
    engine, sys.argv = sys.argv[1], sys.argv[2:]
    adapter = __import__(f"{PACKAGE}.engines.{engine}.engine", fromlist=["Adapter"]).Adapter
    __import__(f"{PACKAGE}.runtimes.python.game", fromlist=["run"]).run(engine, adapter)
