//! How pages say things, in Korean and in English.

use std::cell::RefCell;
use std::collections::HashMap;
use std::mem::take;
use std::rc::Rc;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

pub(super) const CHAIN: &str = "TERM(, ?TERM)*( ?COMPARISON ?TERM(, ?TERM)*)+";
pub(super) const COMPARISON: &str = "<=|>=|!=|<|>|=";
/// A sum or a product, such as `2*10^5` or `A[i] - 1`. The other patterns call it `TERM`.
pub(super) const TERM: &str = r"-?ATOM(?: ?[-+*/^%] ?ATOM)*";
pub(super) const ATOM: &str =
    r"(?:\d+(?:\.\d+)?(?:e\d+|[A-Za-z]\b)?|\b(?:[A-Za-z]\w*|_\b)(?:\[[\w+ -]+\])*|GROUP)(?:GROUP)?";
pub(super) const GROUP: &str = r"\((?:[\w*/^+,\[\] -]|\([\w*/^+,\[\] -]+\))+\)";

/// From TeX and typography to the symbols of `input.spec`.
pub(super) const SYMBOLS: &[(&str, &str)] = &[
    (r"\$|\\[()]|\\(left|right|math[a-z]+|text[a-z]*|rm|displaystyle|(hspace|color)\{.*?\})", ""),
    (r"\\[lcv]?dots[bc]?|\.{2,}|[⋯⋮︙]", "…"),
    (r"\\le(qslant|qq|q)?|[≤≦⩽]", "<="),
    (r"\\ge(qslant|qq|q)?|[≥≧⩾]", ">="),
    (r"\\lt|&lt;|＜", "<"),
    (r"\\gt|&gt;|＞", ">"),
    (r"\\neq?|≠", "!="),
    (r"\\times|\\cdot|[×·⋅]", "*"),
    (r"[−–]", "-"),
    (r"\\[lr]?vert", "|"),
    (r"\\(min|max)", "$1"),
    (r"\\[pb]?mod\b|\bmod\b", "%"),
    (r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}", "($1)/($2)"),
    (r"\{,\}|\\,(\d{3})\b", ",$1"),
    (r"(\\[,;! ]|\\quad|[ \t\u{A0}\u{2009}\u{202F}])+", " "),
    (r"\b,(\d{3})\b|\b (000)\b", "$1$2"),
    (r"\^\{(\w+)\}", "^$1"),
    (r"\^\{([^{}]*)\}", "^($1)"),
    (r" _ |_\{([a-hr-z]|[a-z]{3,})\}", "_$1"),
    (r"(\\sum|[∑Σ])(_\{[^{}]*\}\^\w)?", r"\sum "),
    // No rule has a factorial, and without its sign it would be another limit.
    (r"\b(\w|\d+)!([^=]|$)", "factorial($1)$2"),
    (r"([(,;] ?)- (\d)", "$1-$2"),
    // `x_1` is the name `x1`. Any other subscript is an index, and so is the `i` of a copied `Ai`.
    (r"_\{(\d)\}|_(\d)|\b\[(\d)\]", "$1$2$3"),
    (r"_\{([^{},]*), ?([^{}]*)\}|_\{?([ij]),?([ij])\b\}?", "[$1$3][$2$4]"),
    (r"_\{([^{}]*)\}|_([i-nqtA-Z])\b", "[$1$2]"),
    (r"\b([A-Z])([ij]),?([ij])\b", "$1[$2][$3]"),
    (r"\b([A-Za-z])([ij])\b", "$1[$2]"),
    (r"[{}]", ""),
    (r"\| ?([\w\[\]]+) ?\|", "abs($1)"),
];

/// What is said of a whole list, as a term or a formula.
pub(super) const LISTS: &[(&str, &str)] = &[
    (
        r"\b([A-Za-z])[01] ?([<>]=?)(?: ?\w+ ?[<>]=?)* ?… ?[<>]=? ?\w+(?:\[.*?\])?( ?[<>]=? ?TERM)?",
        "$1$3; $1[i] $2 $1[i + 1]",
    ),
    (r"\b([A-Za-z])[01] ?\+[\w +]*… ?\+ ?\w+(\[.*?\])?", "sum($1)"),
    (r"\b([A-Za-z])1\b[^.…]{0,12}…[, ]*[A-Za-z]\[(\d\w)\]", "$2개 $1"),
    (r"\b([A-Za-z])[01]\b[^.…]{0,12}…[, ]*[A-Za-z]\w{0,2}\b(\[.*?\]|-1)?", "$1"),
    (r"\(?\w+\[i\](, ?\w+\[i\]\))? ?!= ?\(?\w+\[j\](, ?\w+\[j\]\))?", "distinct"),
    (r"([Ii]f |for )?\bi ?!= ?j\b| \(inclusive\)", ""),
    (r"(\w+) ?(배열)?의 (각 |모든 )?(원소|요소)(의 (크기|값))?", "$1[i]"),
    (
        r"\b([A-Za-z]\w*(?:\[i\])?) ?(배열)?의 (행의 |세로 ?)?(길이|개수|크기)|[Ll]ength of (\w\b)",
        "len($1$5)",
    ),
    (r"\b([A-Za-z]\w*(?: ?\* ?\w)?) ?의 총?합|\\sum +(\w)(?:\[i\])?", "sum($1$2)"),
    (
        r"sum of (?:all |(?:the )?values of )?(\w\b(?: ?[*+] ?\w\b)?)(?:'s)?(?: (?:over|across|in|for) [a-z ]*(?:cases|tests|input))?",
        "sum($1)",
    ),
    (r"\b([A-Za-z]) ?\( ?<", "$1 ($1 <"),
    // A condition claims nothing.
    (r"(?:TERM ?[<>]=? ?)+TERM ?(인 경우[^만]|일 (경우|때)[^만]|이?라?면)", "$1"),
    // An article is no name, and two given letters are no alphabet.
    (r"\b[Aa] ([b-z][a-z]|a[^n])", "$1"),
    (r#"[대소]문자 (알파벳 )?(['"]?[A-Za-z]\b)"#, "$2"),
];

/// Where the talk of a new line begins: `¶`, or `¶¶` for many lines.
pub(super) const LINES: &[(&str, &str)] = &[
    (r"(TERM) ?개의? ?(각 )?(줄|라인)|(TERM) ?(줄에|(subsequent |following )?lines)", "¶¶ $1$4개"),
    (r"(한|각|각각의|하나의|i ?번?째) ?줄|[Oo]ne per line", " given "),
    (r"줄 ?부터", "¶¶"),
    (r"(^|[\s째첫음막각])줄|(first|second|third|fourth|next|last|only|single) line", "¶"),
    (r"¶¶[^¶.]{0,15}¶+|¶[^¶.]{0,8}¶¶", "¶¶"),
    (r"¶[과와] \S*¶", "¶"),
];

/// Phrases, with the rules that they stand for. `@` is whatever the sentence is about.
pub(super) const PHRASES: &[(&str, &str)] = &[
    (r"(TERM) ?(<=?) ?[가-힣 ]*(?:길이|원소) ?(<=?) ?(TERM)", "$1 $2 len(@) $3 $4"),
    (r"(TERM) ?보다 (크거나 같|같거나 [크큰]|작지 않)[은는]?", "$1 <= @"),
    (r"(TERM) ?보다 (작거나 같|같거나 작|크지 않)[은는]?", "@ <= $1"),
    (r"(TERM) ?보다 [크큰]", "$1 < @"),
    (r"(TERM) ?(보다 작[은]?|미만)", "@ < $1"),
    (r"(TERM) ?[개명대] ?이상", "$1 <= len(@)"),
    (r"(TERM) ?[개명대] ?이하|최대 (TERM) ?(개|명|문제)", "len(@) <= $1$2"),
    (r"(TERM) ?([가-힣]{1,2}|kg|cm)? ?이상", "$1 <= @"),
    (r"(TERM) ?([가-힣]{1,2}|kg|cm)??( ?이하|[을를이가] (넘|초과하)지 ?않[는]?)", "@ <= $1"),
    (r"(-?\d+|-TERM)원? ?(부터|에서|[과와~]) ?(TERM)원? ?(까지(의|이| 있)|사이)", "$1 <= @ <= $3"),
    (r"번호는 (\d)번?부터 (TERM)", "$1 <= @ <= $2"),
    (r"(?:between|from) (-?\d[\w^*]*|-TERM) (?:and|to) (TERM)", "$1 <= @ <= $2"),
    (r"(?:최소|at least|not? (?:less|smaller) than) (\d+|[A-Za-z]\b)", "$1 <= @"),
    (
        r"(?:최대|at most|up to|n[o']t exceed(?:ing)?|no(?:t| more| greater| larger)+ than) (TERM)",
        "@ <= $1",
    ),
    (r"less than or equal to (TERM)", "@ <= $1"),
    (r"less than (TERM)", "@ < $1"),
    (r"음이 아닌|자연수 또는 0|non-?negative", "0 <= @"),
    (r"자연수|양의 정수|positive integer", "1 <= @"),
    (r"짝수|\ban even|\beven$", "@ % 2 = 0"),
    (r"홀수|\ban odd|\bodd$", "@ % 2 = 1"),
    (
        r"대소문자|대문자[와,] (알파벳 )?소문자|소문자[와,] (알파벳 )?대문자|(low|upp)ercase (and|or) \w+case",
        "@ in \"a-zA-Z\"",
    ),
    (r"소문자|lower ?-?case", "@ in \"a-z\""),
    (r"대문자|upper ?-?case|capital letter", "@ in \"A-Z\""),
];

/// What makes names the subject of the phrases that follow, as in `N과 M은` or `S consists of`.
pub(super) const SUBJECT: &str = r"((?:(?:(?:len|sum)\([^()]+\)|\b[A-Za-z]\w*(?:\[\w\])*)(?: ?[과와] |, ?| and )?)+) ?(?:[은는도(:]| (?:is|are|consists|doesn?|will)\b)";
/// What makes the subject's magnitude the subject, and what makes its length or number so.
pub(super) const ABSOLUTE: &str = r"절[댓대]값[은이]?|absolute value";
pub(super) const SIZE: &str = r"(?:길이|크기|개수|의 수)[은는이가도]|length|number of";
/// What ends a subject: another topic, or the end of a bracket.
pub(super) const END_OF_SUBJECT: &str = r"[은는] |\)";
/// What follows a name that is only being referred to.
pub(super) const REFERENCE: &str = r" ?(개|의|번|째|행|열|-th\b|[-+*] ?\w)";

/// A kind of promise: its words, and the kinds of rule that keep it.
pub(super) type Promise = (&'static str, &'static [&'static str]);
pub(super) const DISTINCT: Promise = (
    r"(서로|모두) 다른|(서로|모두|는) 다[르릅]|중복[^.,]*(없|않)|같은 (경우는 없|\S+ 한 번만|[^.,]*(두|여러) (번|개)[^.,]*(없|않))|최대 (하나|1개|한 개)만?|순열|distinct|different|is unique|permutation|\bsimple|no (self-?)?loops( (or|and) multiple edges)?|no multiple edges",
    &["distinct", "simple", "tree", "!="],
);
pub(super) const SORTED: Promise = (
    r"오름차순(으로 정렬)?|증가하는 순(으로)?|작은 [^.]*부터|sorted|(increasing|ascending|non-?decreasing) order",
    &["sorted"],
);
pub(super) const TREE: Promise = (r"트리|\btree", &["tree"]);
pub(super) const CONNECTED: Promise =
    (r"연결 ?그래프|임의의 .*(이동|경로|도달).*|(is|a) connected", &["connected", "tree"]);
pub(super) const ONCE: Promise =
    (r"단 (한 ?개|하나)|(한 ?번|한 ?개|하나)만.*|exactly (one|once)", &["once"]);
pub(super) const SOME: Promise =
    (r"(하나|한 ?개) 이상.*|적어도 (하나|한).*|at least one", &["once", "count"]);
pub(super) const PROMISES: [Promise; 6] = [DISTINCT, SORTED, TREE, CONNECTED, ONCE, SOME];

/// A sentence forbids nothing more than its formulas and phrases if each of its parts `ALLOWS`, or
/// lacks what `FORBIDS` and either has such a rule, or `DESCRIBES` and never `INSISTS`.
pub(super) const PARTS: &str =
    r"(?:주어지고|이고|되고|있고|며|지는데|지만)[, ]|는데,|; |\. ?\(|\band that\b|\bbut\b";
pub(super) const ALLOWS: &str = r"(있을|아닐|같을|될|질|올|없을|않을) 수 있|수도 있|(공백|빈 ?칸)[은이] (없|하나씩? 있)다|[다라]는 (의미|뜻|것을 의미)|출력(하면 된|해야 한)다|명령이 주어지는 경우는 없|\bmay (be|contain|have)|not necessarily|can be multiple";
pub(super) const FORBIDS: &str = r"(?i)없|않|아니|아닌|보다|이상|이하|미만|최[대소]한? (하나|[한두세네] )|다[르른]|같|만 |뿐|유일|[소배약]수|제곱|꼴|정렬|순으로|답|합[은이]|비트|자리|범위|ない|異な|[<>=&\\\u{2200}-\u{230B}]|\d ?(또는|이거나|or) ⟦|⟧(와| letters,? and) |n't|\b(no|none|not|never|statement|for every|cannot|only|exactly|least|most|less|more|greater|smaller|larger|same|equal|unique|prime|divisible|multiple of|power of|answer|if|exists?|valid|correct|bit|leading|even|odd|sum of|total|sorted|order)\b";
pub(super) const DESCRIBES: &str = r#"(?i)¶[^가-힣]*$|주어|입력|들어[온와]|포함|표[시현]|매겨|정수(이|입니)?다|의미|뜻|나타|이루어|구성|구분|형[식태]|\d 또는|^[\d, ]+:|중의? 하나|[\w'"’”)] ?([은는]|이면) .*([이기수]다|입니다|$)|与えられ|整数$|\b(lines?|given|denot|describ|descript|represent[si]|mean|separated|form|test ?case|consist|integers?\W*$|is an integer|\w is the)|^[^a-z가-힣ぁ-ん]*$"#;
pub(super) const INSISTS: &str = r"(?i)항상|언제나|반드시|무조건|보장|모두|guarantee|always|must";
/// What only looks as if it forbade, and what only tells a value's meaning.
pub(super) const HARMLESS: &str = r"(공백|띄어쓰기|빈 ?칸) ?없이|하나 이상의 (공백|빈 ?칸)|모두 정수|(다음과|아래와) 같|수 없는|지 않은|로만 |consist\w* (only of|of only)|exactly \w\b|in (this|that) order|(—|denoting|meaning|representing) .*";

/// A sentence that gives an example, or speaks of the answer.
pub(super) const ASIDE: &str =
    r"^(예를 ?들어|For example)[^<≤\\]*$|(return|반환) ?(합니다|해 ?주세요|하세요)";

/// A promise about the input, wherever on the page it stands.
pub(super) const GUARANTEE: &str = r"입력만|만 (입력으로 )?주어|주어지지 않|보장[되된됩됨돼한합]|[Gg]uaranteed|항상 [^.]*존재|같은 [^.,]*(두|여러) (번|개)[^.,]*(없|않)";

/// Words that tell what the lines hold.
pub(super) const TESTS: &str = r"테스트|test ?(case|data)|tests|of cases|\bcase1";
pub(super) const WIDTHS: [&str; 5] =
    ["", "", r" (두 |two|2개)", r" (세 |three|3개)", r" (네 |four|4개)"];
pub(super) const NUMBERED: &str =
    r"번호|정점|노드|간선|도로|양 끝|road|\w번 |vert|node|edge|ind(ex|ices)|permutation";
pub(super) const REPEATS: &str =
    r"\bsimple|multiple edges|중복|최대 (하나|1개|한 개)|같은 경우|(두|여러) (번|개)|한 번만";
pub(super) const POINTS: &str = r"좌표|point|coordinate";
pub(super) const UNDIRECTED: &str = r"[양무]방향|undirected|bidirectional|two-way";
pub(super) const COMMANDS: &str = r"쿼리|명령|연산|함수|질의|[12]인 경우|quer|operation";

pub(super) const INPUT_HEADING: &str =
    r"입력( ?(형식|설명))?|入力|(?i:input( format| specification)?)";
pub(super) const LIMITS_HEADING: &str = r"제[한약] ?(사항|조건)?|制約|(?i:constraints|limits)";
pub(super) const OTHER_HEADING: &str = r"출력( ?(형식|설명))?|서브태스크.*|힌트|노트|입출력 ?예.*|예제.*|出力|(?i:output( format| specification)?|notes?|subtasks?|scoring|partial score|examples?|sample .*)";

/// The names in `text`, and any other words in Latin letters.
pub(super) fn words(text: &str) -> impl Iterator<Item = String> + use<> {
    let word = regex(r"\b(?:(?:abs|len|sum|min|max)\(|([A-Za-z]\w*))");
    let words = word.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str().into()));
    words.collect_vec().into_iter()
}

/// A pattern for `mark` where it is no part of a word.
pub(super) fn alone(mark: &str) -> String {
    format!(r"(^|\W){}($|\W)", regex_lite::escape(mark))
}

pub(super) fn names_in_formulas(text: &str) -> Vec<String> {
    regex(CHAIN).find_iter(text).flat_map(|chain| words(chain.as_str())).collect()
}

/// `text` in the symbols of `input.spec`.
pub(super) fn in_symbols(text: &str) -> String {
    let numeral = regex(r"\d[\d.]*[백천만억]+( ?\d+[백천만억]+)*");
    numeral.replace_all(&rewritten(text, SYMBOLS), |found: &Captures| digits(&found[0])).into()
}

/// `1억 5천만` as `150000000`. 만 and 억 multiply all that has come since the last of them.
fn digits(numeral: &str) -> String {
    let (mut total, mut group) = (0.0, 0.0);
    for part in regex(r"([\d.]*)([백천만억])").captures_iter(numeral) {
        let factor = part[1].parse().unwrap_or(0.0);
        match &part[2] {
            "백" => group += factor * 1e2,
            "천" => group += factor * 1e3,
            "만" => total += (take(&mut group) + factor) * 1e4,
            _ => total += (take(&mut group) + factor) * 1e8,
        }
    }
    format!("{:.0}", total + group)
}

pub(super) fn rewritten(text: &str, table: &[(&str, &str)]) -> String {
    table.iter().fold(text.into(), |text, (pattern, to)| {
        regex(pattern).replace_all(&text, *to).into_owned()
    })
}

/// Compiles each pattern once.
pub(super) fn regex(pattern: &str) -> Rc<Regex> {
    thread_local!(static COMPILED: RefCell<HashMap<String, Rc<Regex>>> = RefCell::default());
    let compile = || {
        let parts = [("COMPARISON", COMPARISON), ("TERM", TERM), ("ATOM", ATOM), ("GROUP", GROUP)];
        let spell = |whole: String, (name, part)| whole.replace(name, &format!("(?:{part})"));
        Rc::new(contest_run::text::regex(&parts.into_iter().fold(pattern.into(), spell)))
    };
    COMPILED
        .with_borrow_mut(|compiled| compiled.entry(pattern.into()).or_insert_with(compile).clone())
}
