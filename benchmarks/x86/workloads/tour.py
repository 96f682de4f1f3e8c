"""Works through Python's library on the text that the first argument names."""
import collections
import decimal
import hashlib
import json
import math
import os
import queue
import re
import signal
import struct
import subprocess
import sys
import tempfile
import threading
import zlib

with open(sys.argv[1], "rb") as file:
    data = file.read(200_000)

counts = collections.Counter(re.findall(r"\b[a-m]\w+", data.decode()))
document = json.dumps({"top": counts.most_common(8), "third": 1 / 3, "name": "h\u00e9t\u00e9rodyne"}, sort_keys=True)
print(document, json.loads(document))

for name in "md5", "sha1", "sha256", "sha512", "sha3_256", "blake2b":
    print(name, hashlib.new(name, data).hexdigest())
packed = zlib.compress(data, 9)
print(len(packed), zlib.crc32(packed), zlib.adler32(data), zlib.decompress(packed) == data)

decimal.getcontext().prec = 50
print(pow(3, 1000, 10**40 + 121), math.factorial(40) // 7**20, decimal.Decimal(2).sqrt())
print(repr(0.1 + 0.2), math.fsum(1 / n for n in range(1, 5000)), struct.pack("<ef", 1.1, 1.1).hex(), round(2.675, 2))
print(" ".join(f"{function(0.7):.12g}" for function in (math.sin, math.exp, math.log, math.gamma, math.erf)))

results = queue.Queue()
workers = [
    threading.Thread(target=lambda part=part: results.put((part, hashlib.sha256(data[part::4]).hexdigest())))
    for part in range(4)
]
for worker in workers:
    worker.start()
print(sorted(results.get() for _ in workers))
for worker in workers:
    worker.join()

print(subprocess.run(["tr", "a-z", "A-Z"], input=data[:60], capture_output=True, check=True).stdout)
print(subprocess.run(["sh", "-c", "exit 5"], check=False).returncode)
try:
    subprocess.run(["./no-such-program"], check=False)
except FileNotFoundError as error:
    print(error)

signal.signal(signal.SIGUSR1, lambda number, frame: print("signal", number))
os.kill(os.getpid(), signal.SIGUSR1)

with tempfile.TemporaryDirectory(dir=".") as directory:
    for name in "b", "a":
        with open(os.path.join(directory, name), "wb") as file:
            file.write(packed)
    print(sorted((entry.name, entry.stat().st_size) for entry in os.scandir(directory)))
