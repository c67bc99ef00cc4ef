// The input and output for a C++ function, as JSON. It is compiled apart from the solution, which
// therefore sees none of these headers.
#include <cstdio>
#include <cstdlib>
#include <string>

namespace offline_judge {

namespace {

std::FILE *const answer = fdopen(3, "w");

int peek() { return std::ungetc(std::getchar(), stdin); }

}  // namespace

[[noreturn]] void misfit() {
    std::fputs("the function must take the site's parameters, with vectors for arrays\n", stderr);
    std::exit(1);
}

void open_list() {
    if (std::getchar() != '[') misfit();
}

// Whether another item follows in the list being read. Consumes the comma or the bracket.
bool list_goes_on() {
    const int next = peek();
    if (next == ',' || next == ']') std::getchar();
    return next != ']' && next != EOF;
}

// A number, or a boolean as 0 or 1.
std::string read_number() {
    std::string word;
    if (peek() == '[' || peek() == '"') misfit();
    while (peek() != ',' && peek() != ']' && peek() != EOF) word += char(std::getchar());
    return word == "true" ? "1" : word == "false" ? "0" : word;
}

// The judge escapes only quotes, backslashes and control codes.
std::string read_text() {
    const std::string letters = "bfnrt", codes = "\b\f\n\r\t";
    std::string text;
    if (std::getchar() != '"') misfit();
    for (unsigned next; (next = std::getchar()) != '"'; text += char(next)) {
        if (next != '\\') continue;
        next = std::getchar();
        if (next == 'u' && std::scanf("%4x", &next) == 1) continue;
        if (letters.find(next) != std::string::npos) next = codes[letters.find(next)];
    }
    return text;
}

void write_plain(const std::string &text) { std::fputs(text.c_str(), answer); }

void write_real(double number) { std::fprintf(answer, "%.17g", number); }

void write_text(const std::string &text) {
    std::fputc('"', answer);
    for (const unsigned char next : text) {
        std::fprintf(answer, next < ' ' ? "\\u%04x" : next == '"' || next == '\\' ? "\\%c" : "%c", next);
    }
    std::fputc('"', answer);
}

// How many items the list on standard input has. It is read again afterwards.
int count_arguments() {
    int depth = 0, commas = 0, length = 0;
    for (int next; (next = peek()) != EOF; length++) {
        next == '"' ? void(read_text()) : void(std::getchar());
        depth += (next == '[') - (next == ']');
        commas += next == ',' && depth == 1;
    }
    std::rewind(stdin);
    return length > 2 ? commas + 1 : 0;
}

}  // namespace offline_judge

void judge_call();

int main() {
    judge_call();
    offline_judge::write_plain("\n");
}
