// Calls a C++ function with the arguments that driver.cpp reads. Their types come from its own
// signature. As much as possible stands above the solution, out of reach of its macros.
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace offline_judge {

[[noreturn]] void misfit();
void open_list();
bool list_goes_on();
std::string read_number();
std::string read_text();
void write_plain(const std::string &text);
void write_real(double number);
void write_text(const std::string &text);
int count_arguments();

template <class T>
T read() {
    if constexpr (std::is_same_v<T, std::string>) {
        return read_text();
    } else if constexpr (std::is_same_v<T, char>) {
        return read_text()[0];
    } else if constexpr (std::is_floating_point_v<T>) {
        return std::stod(read_number());
    } else if constexpr (std::is_unsigned_v<T>) {
        return std::stoull(read_number());
    } else if constexpr (std::is_integral_v<T>) {
        return std::stoll(read_number());
    } else {
        T list;
        for (open_list(); list_goes_on();) list.push_back(read<typename T::value_type>());
        return list;
    }
}

template <class T>
void write(const T &value) {
    if constexpr (std::is_convertible_v<T, std::string>) {
        write_text(value);
    } else if constexpr (std::is_same_v<T, char>) {
        write_text({value});
    } else if constexpr (std::is_same_v<T, bool>) {
        write_plain(value ? "true" : "false");
    } else if constexpr (std::is_floating_point_v<T>) {
        write_real(value);
    } else if constexpr (std::is_integral_v<T>) {
        write_plain(std::to_string(value));
    } else {
        const char *gap = "";
        write_plain("[");
        for (const typename T::value_type &item : value) {
            write_plain(gap);
            write(item);
            gap = ", ";
        }
        write_plain("]");
    }
}

template <class... Types, class Function>
void call_with(Function function) {
    open_list();
    std::tuple<Types...> arguments{(list_goes_on(), read<Types>())...};
    write(std::apply(function, arguments));
}

template <class Result, class... Parameters>
void call_by_signature(Result (*function)(Parameters...)) {
    call_with<std::decay_t<Parameters>...>(function);
}

// An overloaded name has no one signature, so its overloads are told apart by their length.
template <int Count>
struct Taking {};
template <class R, class A>
auto overload(Taking<1>, R (*f)(A)) { return f; }
template <class R, class A, class B>
auto overload(Taking<2>, R (*f)(A, B)) { return f; }
template <class R, class A, class B, class C>
auto overload(Taking<3>, R (*f)(A, B, C)) { return f; }
template <class R, class A, class B, class C, class D>
auto overload(Taking<4>, R (*f)(A, B, C, D)) { return f; }
template <int Count, class R, class... All, class = std::enable_if_t<Count == sizeof...(All) && (Count > 4)>>
auto overload(Taking<Count>, R (*f)(All...)) { return f; }

template <class T>
constexpr bool is_data = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;
template <class T>
constexpr bool is_data<std::vector<T>> = is_data<T>;
template <class Result, class... Parameters>
constexpr bool takes_data(Result (*)(Parameters...)) {
    return is_data<std::decay_t<Result>> && (is_data<std::decay_t<Parameters>> && ...);
}

// Calls the overload that has as many parameters as there are arguments.
template <int Count = 1, class Choose>
void call_overload(Choose choose, int arguments) {
    if constexpr (std::is_invocable_v<Choose, Taking<Count>>) {
        if constexpr (takes_data(decltype(choose(Taking<Count>{})){})) {
            if (arguments == Count) return call_by_signature(choose(Taking<Count>{}));
        }
    }
    if constexpr (Count < 16) return call_overload<Count + 1>(choose, arguments);
    misfit();
}

// An int for rank 0, a vector of them for rank 1, and so on.
template <int Rank>
struct OfRank { using Type = std::vector<typename OfRank<Rank - 1>::Type>; };
template <>
struct OfRank<0> { using Type = int; };

// Where the problem states its ranks, a template or a default argument will do too.
template <int... Ranks, class Choose, class Function>
void judge_function(Choose choose, Function function) {
    constexpr int count = sizeof...(Ranks);
    if constexpr (count == 0 || std::is_invocable_v<Choose, Taking<count>>) {
        call_overload(choose, count_arguments());
    } else if constexpr (std::is_invocable_v<Function, typename OfRank<Ranks>::Type &...>) {
        call_with<typename OfRank<Ranks>::Type...>(function);
    } else {
        static_assert(count == 0, "the function must take the site's parameters, with vectors for arrays");
    }
}

}  // namespace offline_judge

// Under another name, `main` would be warned about for its missing `return`.
#pragma GCC diagnostic ignored "-Wreturn-type"
#define main solution_main
#include JUDGE_SOURCE
#undef main

void judge_call() {
    offline_judge::judge_function<JUDGE_RANKS>(
        [](auto judge_count) -> decltype(offline_judge::overload(judge_count, JUDGE_FUNCTION)) {
            return offline_judge::overload(judge_count, JUDGE_FUNCTION);
        },
        [](auto &...judge_arguments) -> decltype(JUDGE_FUNCTION(judge_arguments...)) {
            return JUDGE_FUNCTION(judge_arguments...);
        });
}
