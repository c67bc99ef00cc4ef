// Calls a C++ function with the arguments that driver.cpp reads. As much as possible stands above
// the solution, out of reach of its macros.
#include <tuple>
#include <type_traits>
#include <vector>

namespace offline_judge {

bool list_goes_on();
void open_list();
int read_number();

using Answer = long long;

// An int for rank 0, a vector of them for rank 1, and so on.
template <int Rank>
auto read() {
    if constexpr (Rank == 0) {
        return read_number();
    } else {
        std::vector<decltype(read<Rank - 1>())> list;
        for (open_list(); list_goes_on();) list.push_back(read<Rank - 1>());
        return list;
    }
}

template <int... Ranks, class Function>
Answer judge_with_arguments(Function function) {
    open_list();
    std::tuple<decltype(read<Ranks>())...> arguments{(list_goes_on(), read<Ranks>())...};
    constexpr bool fits = std::is_invocable_v<Function, decltype(read<Ranks>()) &...>;
    static_assert(fits, "the function must take the site's parameters, with vectors for arrays");
    if constexpr (fits) return std::apply(function, arguments);
    return 0;
}

}  // namespace offline_judge

#define main solution_main
#include JUDGE_SOURCE
#undef main

offline_judge::Answer judge_call() {
    return offline_judge::judge_with_arguments<JUDGE_RANKS>(
        [](auto &...judge_arguments) -> decltype(JUDGE_FUNCTION(judge_arguments...)) {
            return JUDGE_FUNCTION(judge_arguments...);
        });
}
