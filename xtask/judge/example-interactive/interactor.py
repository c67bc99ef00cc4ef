"""Guess a number from 1 to N. The reply is `<`, `>` or `=`. Bisection has just enough guesses."""

import sys

with open(sys.argv[1]) as case:
    n, secret = map(int, case.read().split())

print(n, flush=True)
guesses_left = n.bit_length()
while (guess := int(input())) != secret:
    guesses_left -= 1
    if guesses_left == 0:
        sys.exit("no guess is left")
    print("<" if secret < guess else ">", flush=True)
print("=")
