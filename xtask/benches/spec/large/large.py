"""The obvious generator of a large input, given its size."""

import random
import sys

n = int(sys.argv[1])
print(n)
print(*(random.randint(-(10**9), 10**9) for _ in range(n)))
