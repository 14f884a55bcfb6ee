import json
import logging
import os
import random
import sys
import time
import warnings

log = logging.getLogger(__name__)
CALLS = []


def greet():
    name = input("Name? ")
    print(f"Hello, {name}!")
    print("done", file=sys.stderr)


def roll():
    return random.randint(1, 6)


def roll_twice():
    return roll() + roll()


def count_lines(path):
    with open(path) as file:
        return len(file.readlines())


def write_report(rows, out):
    out.write(",".join(rows))


def keep(settings):
    with open("settings.json", "w") as file:
        json.dump(settings, file)


def parse(text):
    return json.loads(text)


def level():
    return os.environ.get("LEVEL", "low")


def old():
    warnings.warn("use new()", DeprecationWarning)
    log.info("old was called")


def elapsed(since):
    return time.time() - since


def fetch(client):
    CALLS.append(1)
    return client.get("/a").json()["n"]


def largest(values):
    return sorted(values)[-1]


def need(value):
    if value is None:
        sys.exit(2)
