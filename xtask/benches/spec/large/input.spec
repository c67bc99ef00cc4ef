# What large.py prints.
N
A[N]
1 <= N <= 10^7
-10^9 <= A <= 10^9
