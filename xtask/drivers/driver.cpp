// The input and output for a C++ function. It is compiled apart from the solution, which
// therefore sees none of these headers.
#include <cstdio>

namespace offline_judge {

// Whether another item follows in the list being read. Consumes the comma or the bracket.
bool list_goes_on() {
    int next = std::getchar();
    if (next != ',' && next != ']') std::ungetc(next, stdin);
    return next != ']' && next != EOF;
}

void open_list() { std::getchar(); }

int read_number() {
    int number = 0;
    return std::scanf("%d", &number) == 1 ? number : 0;
}

}  // namespace offline_judge

long long judge_call();

int main() {
    const int answers = 3;
    return dprintf(answers, "%lld\n", judge_call()) < 0;
}
