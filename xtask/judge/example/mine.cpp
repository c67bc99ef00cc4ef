// Wrong: it lets the least `int` stand for "no run yet", and then adds to it.
#include <algorithm>
#include <climits>
#include <iostream>

int main() {
    int n, value, run = INT_MIN, best = INT_MIN;
    std::cin >> n;
    while (std::cin >> value) {
        run += value;
        run = std::max(run, value);
        best = std::max(best, run);
    }
    std::cout << best << '\n';
}
