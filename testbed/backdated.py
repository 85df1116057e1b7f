"""Run `hass` with its clock set to a POSIX time: backdated.py TIME [ARGUMENTS OF HASS]."""

import runpy
import sys

import time_machine

if __name__ == "__main__":
    time_machine.travel(float(sys.argv.pop(1))).start()
    runpy.run_module("homeassistant", run_name="__main__")
