//! How pages say things, in Korean and in English: patterns, each with what it is rewritten to.

/// A sum or a product, such as `2*10^5` or `N - 1`. The tables call it `TERM`.
pub(super) const TERM: &str = concat!(
    r"-?(?:\d+(?:\.\d+)?(?:e\d+|[A-Z]\b)?|\b[A-Za-z]\w*|\([\w*/^+ -]+\))(?:\([\w*/^+, -]+\))?",
    r"(?: ?[-+*/^%] ?(?:\d+|[A-Za-z]\w*|\([\w*/^+ -]+\))(?:\([\w*/^+, -]+\))?)*",
);

/// From TeX and typography to the symbols of `input.spec`.
pub(super) const SYMBOLS: &[(&str, &str)] = &[
    (r"\$|\\[()]|\\(left|right|math[a-z]+|text[a-z]*|rm)", ""),
    (r"\\[lcv]?dots|\.\.\.|[⋯⋮]", "…"),
    (r"\\le(qslant|qq|q)?|[≤≦⩽]", "<="),
    (r"\\ge(qslant|qq|q)?|[≥≧⩾]", ">="),
    (r"\\lt|＜", "<"),
    (r"\\gt|＞", ">"),
    (r"\\neq?|≠", "!="),
    (r"\\times|\\cdot|[×·⋅]", "*"),
    (r"[−–]", "-"),
    (r"\\[lr]?vert", "|"),
    (r"\\(min|max)", "$1"),
    (r"\\[pb]?mod\b|\bmod\b", "%"),
    (r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}", "($1)/($2)"),
    (r"\{,\}", ","),
    (r"(\\[,;! ]|[ \t\u{A0}\u{2009}\u{202F}])+", " "),
    (r"\b,(\d{3})\b|\b (000)\b", "$1$2"),
    (r"(\d)(?:만 ?(\d)천|\.(\d)만)", "$1$2${3}000"),
    (r"(\d)천", "${1}000"),
    (r"(\d)만", "${1}0000"),
    (r"(\d)억", "${1}00000000"),
    (r"\^\{(\w+)\}", "^$1"),
    (r"\^\{([^{}]*)\}", "^($1)"),
    // A list is known by its name alone: `A_1, A_2, …, A_N`, `A_i`, `A[i]` and `Ai` are all `A`.
    (r"_\{?(\d)\}?|\[(\d)\]", "$1$2"),
    (r"_\{[^{}]*\}|_([A-Za-z]|ij|i,j)\b|\[[A-Za-z]\]", ""),
    (r"\b([A-Za-z])[01]\b[^.…\n]{0,12}…[, ]*[A-Za-z]{1,2}\b(-1)?", "$1"),
    (r"\b([A-Za-z])(i|ij|j)\b", "$1"),
    (r"[{}]", ""),
    (r"\| ?(\w+) ?\|", "abs($1)"),
    (r"(\w+) ?(배열)?의 (각 |모든 )?(원소|요소)(의 (길이|크기|값))?", "$1"),
    (r"\b([A-Za-z]\w*) ?(배열)?의 (행의 |세로 ?)?(길이|개수|크기)|[Ll]ength of (\w+)", "len($1$5)"),
    (
        r"\b([A-Za-z]\w*)의 총?합|sum of (\w+) (?:over|across|in|for) all[a-z ]* (?:cases|tests)",
        "sum($1$2)",
    ),
    // An article is no name.
    (r"\b[Aa] ([b-z][a-z]|a[^n])", "$1"),
];

/// Where the talk of a new line begins: `¶`, or `¶¶` for many lines.
pub(super) const LINES: &[(&str, &str)] = &[
    (r"한 ?줄|[Oo]ne per line", ""),
    (r"(TERM) ?(개의?)? ?(각 )?줄|(TERM) (subsequent |following )?lines", "¶¶ $1$4개"),
    (r"줄 ?부터", "¶¶"),
    (r"(^|[\s째첫음막각])줄|(first|second|third|fourth|next|last|only|single) line", "¶"),
    (r"¶¶[^¶.]{0,15}¶+|¶[^¶.]{0,8}¶¶", "¶¶"),
    // A line of names alone, as in a picture of the input.
    (r"(?m)^(([A-Za-z]{1,2}\d?|…) ?)+$", "¶$0"),
];

/// Phrases, with the rules that they stand for. `@` is whatever the sentence is about.
pub(super) const PHRASES: &[(&str, &str)] = &[
    (r"(TERM) ?보다 (크거나 같|같거나 [크큰]|작지 않)[은는]?", "$1 <= @"),
    (r"(TERM) ?보다 (작거나 같|같거나 작|크지 않)[은는]?", "@ <= $1"),
    (r"(TERM) ?보다 [크큰]", "$1 < @"),
    (r"(TERM) ?(보다 작[은]?|미만)", "@ < $1"),
    (r"(TERM) ?(개|자|글자)? ?이상", "$1 <= @"),
    (r"(TERM) ?(개|자|글자)?( ?이하|[을를이가] (넘|초과하)지 ?않[는]?)", "@ <= $1"),
    (r"(TERM) ?(부터|에서|[과와~]) ?(TERM) ?(까지의|사이)", "$1 <= @ <= $3"),
    (r"(?:between|from) (TERM) (?:and|to) (TERM)", "$1 <= @ <= $2"),
    (r"(?:최소|at least|not? (?:less|smaller) than) (TERM)", "$1 <= @"),
    (
        r"(?:최대|at most|up to|n[o']t exceed(?:ing)?|no(?:t| more| greater| larger)+ than) (TERM)",
        "@ <= $1",
    ),
    (r"less than or equal to (TERM)", "@ <= $1"),
    (r"less than (TERM)", "@ < $1"),
    (r"음이 아닌|non-?negative", "0 <= @"),
    (r"자연수|양의 정수|양수|positive integer", "1 <= @"),
    (r"짝수|\b(is|an) even", "@ % 2 = 0"),
    (r"홀수|\b(is|an) odd", "@ % 2 = 1"),
    (r"대소문자|대문자[와,] (알파벳 )?소문자|소문자[와,] (알파벳 )?대문자", "@ in \"a-zA-Z\""),
    (r"소문자|lower ?-?case", "@ in \"a-z\""),
    (r"대문자|upper ?-?case|capital letter", "@ in \"A-Z\""),
];

/// What makes names the subject of the phrases that follow, as in `N과 M은` or `S consists of`.
pub(super) const SUBJECT: &str = r"((?:(?:(?:len|sum)\(\w+\)|\b[A-Za-z]\w*)(?: ?[과와] |, ?| and )?)+) ?(?:[은는도(]| (?:is|are|consists|doesn?|will)\b)";
/// What ends a subject: another topic, or the end of a bracket or a sentence.
pub(super) const END_OF_SUBJECT: &str = r"[은는] |\)|\. |\n";
/// What makes the subject's size the subject.
pub(super) const ABSOLUTE: &str = r"절[댓대]값[은이]?|absolute value";
/// What follows a name that is only being referred to.
pub(super) const REFERENCE: &str = r" ?(개|의|번|째|행|열|-th\b|[-+*] ?\w)";

/// Words that say what samples may show by chance.
pub(super) const DISTINCT: &str = r"서로 다|모두 다|중복|[같동]\S+ [^.]*(없|않)|두 번 이상[^.]*(없|않)|순열|distinct|different|unique|permutation";
pub(super) const SORTED: &str = r"오름차순|증가하는 순|작은 [^.]*부터|정렬되|sorted|(increasing|ascending|non-?decreasing) order";
pub(super) const TESTS: &str = "테스트|test ?(case|data)|tests";
pub(super) const ALWAYS: &str = "항상|always";

pub(super) const INPUT_HEADING: &str = r"입력( ?(형식|설명))?|(?i:input( format| specification)?)";
pub(super) const LIMITS_HEADING: &str =
    r"제한 ?(사항|조건)?|제약 ?(사항|조건)?|(?i:constraints|limits)";
pub(super) const OTHER_HEADING: &str = r"출력( ?(형식|설명))?|서브태스크.*|힌트|노트|입출력 예.*|(?i:output( format| specification)?|notes?|subtasks?|scoring)";
