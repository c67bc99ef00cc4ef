"""Wrong: it starts afresh at any loss of over 50, though the run may be worth keeping."""

input()
values = list(map(int, input().split()))
best = run = values[0]
for value in values[1:]:
    run = value if run < 0 or value < -50 else run + value
    best = max(best, run)
print(best)
