"""A Python program that uses Smallprint, answering each line of JSON. Run by path, it loads nothing else."""

import json
import sys

import msgspec

import smallprint

if __name__ == "__main__":
    for line in sys.stdin:
        function, arguments = json.loads(line)
        sys.stdout.buffer.write(msgspec.json.encode(getattr(smallprint, function)(**arguments)) + b"\n")
        sys.stdout.buffer.flush()
