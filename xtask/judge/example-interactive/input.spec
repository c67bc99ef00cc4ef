N secret

1 <= secret <= N <= 1e9
