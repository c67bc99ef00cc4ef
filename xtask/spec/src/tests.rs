//! What specs draw, accept and refuse.

mod validators;

use fastrand::Rng;
use itertools::Itertools;
use rstest::rstest;

use super::*;

const SMALL: Scale = Scale::Small(Scale::MAX);

const INDEXED: &str = r#"N
B[N][N]
S
repeat N as t: k u word
1 <= N , k , u <= 99
B[i][j] = B[j][i]
if i != j : B[i][j] in {1, 2}
u[t - 1] + 2 <= u[t]
S in "a-c"
S[i] != S[2 * i + 1]
word matches "(a|bc )*[0-9]{1,3}"
if k = 1 : len(word) <= N
"#;

fn parse(source: &str) -> Result<Spec> {
    Spec::parse(
        "input.spec",
        source,
        source.lines().next().is_some_and(|name| name.ends_with("function")),
    )
}

fn examples() -> impl Iterator<Item = String> {
    include_str!("tests/specs.txt").split("\n## ").skip(1).map(|source| format!("# {source}"))
}

fn example(name: &str) -> Spec {
    parse(&examples().find(|source| source[2..].starts_with(name)).unwrap()).unwrap()
}

fn draw(spec: &Spec, seed: u64, scale: Scale) -> Drawn {
    let drawn = spec.draw(seed, scale).unwrap_or_else(|why| panic!("{why}\n{}", spec.source));
    assert_eq!(spec.objection(&drawn.text), None, "{:.2000}\n{}", drawn.text, spec.source);
    drawn
}

#[test]
fn whatever_a_spec_draws_it_accepts_and_so_does_a_validator() {
    for spec in examples().map(|source| parse(&source).unwrap()) {
        let name = &spec.source.lines().next().unwrap()[2..];
        let validated = |seed, scale| {
            let drawn = draw(&spec, seed, scale);
            let verdict = std::panic::catch_unwind(|| validators::validate(name, &drawn.text));
            assert!(verdict.is_ok(), "{:.2000}\n{}", drawn.text, spec.source);
            drawn
        };
        let small = (0..40).map(|seed| validated(seed, SMALL).text).collect_vec();
        assert!(small.iter().unique().count() > 25, "{}", spec.source);
        assert_eq!(draw(&spec, 7, SMALL).text, small[7]);
        for (seed, scale) in
            (0..4).cartesian_product([Scale::UpTo(65), Scale::Full(30), Scale::Small(9)])
        {
            assert!(validated(seed, scale).size <= Some(scale.size()), "{}", spec.source);
        }
    }
}

/// The first tokens of the input, at a size that chance alone could not manage.
#[rstest]
#[case("digits", 5000, "5000")]
#[case("tree", 5000, "5000")]
#[case("among", 5000, "5000")]
#[case("maze", 300, "300 300")]
#[case("table", 100, "100 100")]
#[case("dag", 5000, "1000 5000")]
#[case("orders", 5001, "5000 500")]
#[case("N\nA[N]\n1 <= N <= 1e9\n1 <= A <= 4000\ndistinct(A)", Scale::MAX, "4000")]
#[case(
    "N M\nrepeat M: a b\n1 <= N <= 60\n0 <= M\n1 <= a, b <= N\nsimple(N, a, b)",
    Scale::MAX,
    "60 1770"
)]
#[case("M\nrepeat M: a b\n1 <= M <= 1770\n1 <= a < b <= 60\ndistinct(a, b)", Scale::MAX, "1770")]
#[case("T\nrepeat T: N\n1 <= T <= 100\n2 <= N <= 5000\nsum(N) <= 150", Scale::MAX, "75 2 2")]
#[case(
    "T\nrepeat T: N A[N]\n1 <= T <= 9\n1 <= N <= 5000\nsum(N) <= 5000\nA = 1",
    Scale::MAX,
    "9 4992"
)]
#[case(
    "N\nA[N][N]\n4 <= N <= 100\nA in {0,1,2,3}\ncount(A, 0) = 1\nA[N][N] = 0",
    Scale::MAX,
    "100"
)]
#[case("N\nA[N]\n2 <= N <= 5000\n0 <= A <= 9\ncount(A, 0) = 2\n0 = A[1]", Scale::MAX, "5000 0")]
#[case("N\nrepeat N - 1: a b\n1 <= a, b <= N\ntree(N, a, b)\ndistinct(b)", 5000, "5000")]
#[case("N\nrepeat N - 1: a b\n1 <= a, b <= N\ntree(N, a, b)\ndistinct(a)", 5000, "5000")]
#[case("a b\n1 <= a < b <= 1e18", 77, "77 78")]
fn sizes_come_as_near_as_they_may(#[case] source: &str, #[case] size: i128, #[case] start: &str) {
    let spec = if source.contains('\n') { parse(source).unwrap() } else { example(source) };
    let text = draw(&spec, 1, Scale::Full(size)).text;
    assert_eq!(text.split_whitespace().take(start.split(' ').count()).join(" "), start);
}

#[rstest]
#[case::many_tests("T\nrepeat T: N A[N]\n1 <= T <= 100\n1 <= N <= 300\nA = 0")]
#[case::a_table("N M\nB[N][M]\n1 <= N, M <= 1e9\nB = 0")]
#[case::no_limit("N\nA[N]\nA = 0\nN > 0")]
fn limits_that_multiply_give_the_largest_input_that_fits(#[case] source: &str) {
    let drawn = draw::large(&parse(source).unwrap().tree, 1, Scale::Full(Scale::MAX), 20_000);
    let values = drawn.unwrap().text.split_whitespace().count();
    assert!((19_000..=20_000).contains(&values), "{values}");
}

#[rstest]
#[case::least_sizes("N M\nrepeat M: u v\n1 <= N <= 9\n0 <= M <= 9\n1 <= u < v <= N", "1 0\n")]
#[case::both_ends("N\nA[N]\nN = 2\n-5e8 <= A <= 5e8", "2\n-500000000 500000000\n")]
#[case::an_empty_list("k\nA[k - 1]\n1 <= k <= 9\nA = 0", "1\n\n")]
#[case::a_default_end("x\nx >= 0", "1000000000000000000\n")]
#[case::decimals("x\n-1.50 <= x < -1.48", "-1.49\n")]
#[case::rounding_down("x y\nx = -7\ny = x / 2 + x % 2 - 2^2^0", "-7 -5\n")]
#[case::hangul_and_signs(
    "\u{A0}개수 값\t# 첫 줄\n1 ≤ 개수 ≤ 2 × 1\n−1 ≦ 값 ≦ 0\n값 ≠ 0\n개수 ≥ 2",
    "2 -1\n"
)]
#[case::tabs("repeat 1:\n\trepeat 2 as i:\n\t\tx\nx == i", "1\n2\n")]
#[case::a_turn_that_may_not_come(
    "N\nrepeat N: u\n1 <= N <= 3\n0 <= u <= 1\nu[3] = 1\ncount(u, 1) <= 1",
    "3\n0\n0\n1\n"
)]
#[case::thousands("x y\nx in {1,000}\ny = 1,000\nx > 0", "1 1000\n")]
#[case::keywords_as_names("if matches \"x\" 2A_i\nif = 1\nmatches = 2\nA_i = 3", "1 2 x 2 3\n")]
#[case::arguments(
    "# function\nrepeat 2: a \"b\"\nA[n]\nS\na = 1\nn = 0\nA = 0\nS in \"a\"\nlen(S) = 0",
    "[[1, \"b\"], [1, \"b\"]], [], \"\"\n"
)]
fn this_input_comes_up(#[case] source: &str, #[case] input: &str) {
    let spec = parse(source).unwrap();
    assert!((0..2000).any(|seed| draw(&spec, seed, SMALL).text == input));
}

/// `holds` sees the numbers after the first line, and shares no code with the spec.
#[rstest]
#[case::rising("A[N]\n1 <= A_i <= 200,000\nA[i] < A[i + 1]", 200_000, |a: &[i64]| a.is_sorted_by(|a, b| a < b))]
#[case::falling_turns("repeat N: a\nabs(a) <= 1e9\na[i - 1] - a[i] >= 7", 5000, |a: &[i64]| a.is_sorted_by(|a, b| a - b >= 7))]
#[case::counter("repeat N as i: a\n1 <= a <= 9000\na[i] < a[i + 1]\ndistinct(a)", 5000, |a: &[i64]| a.is_sorted_by(|a, b| a < b))]
#[case::intervals("repeat N: l r\n1 <= l[i] < r[i] <= 1e9\nr[i] < l[i + 1]", 5000, |a: &[i64]| a.is_sorted_by(|a, b| a < b))]
#[case::neighbours("repeat N: u\n1 <= u <= 2\nu[i] != u[i - 1]", 5000, |a: &[i64]| a.is_sorted_by(|a, b| a != b))]
#[case::parents("P[N]\n0 <= P[i] < i", 5000, |a: &[i64]| a.iter().zip(1..).all(|(&p, i)| p < i))]
#[case::palindrome("A[N]\n1 <= A <= 1e9\nA[i] = A[N + 1 - i]", 5000, |a: &[i64]| a.iter().eq(a.iter().rev()))]
#[case::heap("A[N]\n1 <= A <= 1e9\nA[i] <= A[2 * i], A[2 * i + 1]", 5000, |a: &[i64]| (1..a.len()).all(|i| a[(i - 1) / 2] <= a[i]))]
#[case::kinds("repeat N: k x\nk in {1, 2}\nif k = 1: 1 <= x <= 5\nif k = 2: x = 1e9", 5000, |a: &[i64]| a.chunks(2).all(|own| matches!(own, [1, 1..=5] | [2, 1_000_000_000])))]
#[case::symmetric("B[N][N]\n0 <= B <= 1e9\nB[i][j] = B_j_i\nB[i][i] = 0\nif i != j: B[i][j] >= 1", 300, |a: &[i64]| {
    let n = a.len().isqrt();
    (0..n).cartesian_product(0..n).all(|(i, j)| a[i * n + j] == a[j * n + i] && (a[i * n + j] == 0) == (i == j))
})]
fn indexes_and_conditions_draw_and_check(
    #[case] rest: &str,
    #[case] most: usize,
    #[case] holds: fn(&[i64]) -> bool,
) {
    let spec = parse(&format!("N\n{rest}\n1 <= N <= {most}")).unwrap();
    let numbers = |text: &str| text.split_whitespace().skip(1).flat_map(str::parse).collect_vec();
    let full = draw(&spec, 1, Scale::Full(Scale::MAX)).text;
    assert!(full.starts_with(&format!("{most}\n")) && holds(&numbers(&full)), "{full:.200}");

    // Swapping two values keeps their ranges, so only the rules at hand can refuse it.
    let mut refused = 0;
    for seed in 0..100 {
        let text = draw(&spec, seed, SMALL).text;
        assert!(holds(&numbers(&text)), "{text}");
        let mut words = text.split_whitespace().collect_vec();
        let rng = &mut Rng::with_seed(seed);
        let [a, b] = [(); 2].map(|()| rng.usize(1..words.len()));
        words.swap(a, b);
        let gaps = text.matches(char::is_whitespace);
        let swapped: String = words.into_iter().interleave(gaps).collect();
        assert_eq!(spec.objection(&swapped).is_none(), holds(&numbers(&swapped)), "{swapped}");
        refused += usize::from(!holds(&numbers(&swapped)));
    }
    assert!(refused > 5, "{refused}");
}

#[rstest]
#[case("[AR] -?[1-9][0-9]{0,2}", "", "R -999", "A 01", None)]
#[case(r"push \d+|pop", "len(S) <= 9", "pop", "push ٣", None)]
#[case("[a-z]+( [a-z]+)*", "len(S) <= 20,000", "a b", "a  b", Some(20_000))]
#[case("(가나|[^a-z ]{3})+", "len(S) = 5001", "", "가나", Some(5001))]
fn patterns_draw_and_check(
    #[case] pattern: &str,
    #[case] rule: &str,
    #[case] legal: &str,
    #[case] illegal: &str,
    #[case] longest: Option<usize>,
) {
    let spec = parse(&format!("S\nS matches \"{pattern}\"\n{rule}")).unwrap();
    let regex = regex_lite::Regex::new(&format!("^({pattern})\n$")).unwrap();
    let small = (0..20).map(|seed| draw(&spec, seed, SMALL).text).collect_vec();
    assert!(small.iter().all(|text| regex.is_match(text)) && small.iter().unique().count() > 5);
    assert_eq!(spec.objection(&format!("{legal}\n")).is_none(), !legal.is_empty());
    assert!(spec.objection(illegal).is_some());
    let length = draw(&spec, 1, Scale::Full(Scale::MAX)).text.trim_end().chars().count();
    assert!(longest.is_none_or(|longest| length == longest), "{length}");
}

#[rstest]
#[case("1 ⩽ A_i ＜＝ １e+9", "1 <= A <= 10^9")]
#[case("–5 <= A[i] <= 2⋅10**5", "-5 <= A <= 200000")]
#[case("0 <= A <= 600/2N + 2N^2 + 2(N-1)", "0 <= A <= 600/(2*N) + 2*N*N + 2*N - 2")]
#[case("1e-2 <= A_i <= 1,500", "0.01 <= A <= 1500")]
#[case("A_i in {1, 5}\nsum(A_i) <= 5N - 4\nA_1 = 1", "A in {1, 5}\nsum(A) <= 5*N - 4\nA[1] = 1")]
fn as_people_type_it(#[case] typed: &str, #[case] meant: &str) {
    let [typed, meant] =
        [typed, meant].map(|rules| parse(&format!("N\nA[2N]\n3 <= N <= 9\n{rules}")).unwrap());
    for seed in 0..20 {
        assert_eq!(typed.draw(seed, SMALL), meant.draw(seed, SMALL));
    }
}

#[test]
fn two_points_coincide_away_from_the_ends() {
    let spec = parse("a b\nc d\n-10^6 <= a, b, c, d <= 10^6").unwrap();
    let coincide = |seed: &u64| {
        let text = draw(&spec, *seed, SMALL).text;
        let all: Vec<i64> = text.split_whitespace().flat_map(str::parse).collect();
        all[..2] == all[2..]
            && all[0] != all[1]
            && all.iter().all(|x| (1000..900_000).contains(&x.abs()))
    };
    let count = (0..2000).filter(coincide).count();
    assert!(count >= 40, "{count}");
}

#[rstest]
#[case::no_letter_twice(
    "S\nS in \"가나\"\nlen(S) = N\nS[i] != S[i + 1]",
    50_000,
    "3\n가나가",
    "3\n가나나"
)]
#[case::palindromes(
    "repeat 2: S\nS in \"a-z\"\nlen(S) = N\nS[t][i] = S[t][N + 1 - i]",
    5000,
    "2\naa\nbb",
    "2\naa\nab"
)]
#[case::symmetric_rows(
    "repeat N: S\nS in \"NY\"\nlen(S) = N\nS[i][j] = S[j][i]\nS[i][i] = \"N\"",
    200,
    "2\nNY\nYN",
    "2\nNY\nNN"
)]
#[case::equal_words(
    "repeat N: k S\nk in {1, 2}\nS in \"a-z\"\nlen(S) <= 9\nif k = 1: S = \"none\"",
    5000,
    "1\n2 a",
    "1\n1 a"
)]
#[case::sets(
    "B[N][N]\nB[i][i] = 0\nif i != j: B[i][j] in {-1, 777}",
    50,
    "2\n0 -1\n777 0",
    "2\n0 0\n777 0"
)]
#[case::patterns(
    "repeat N: k S\nk in {\"n\", \"t\"}\nif k = \"n\": S matches \"[0-9]+\"\nif k = \"t\": S matches \"a:b\"\nlen(S) < 9",
    5000,
    "2\nn 07\nt a:b",
    "1\nt 07"
)]
fn rules_about_letters_and_domains_under_if(
    #[case] rest: &str,
    #[case] most: usize,
    #[case] legal: &str,
    #[case] illegal: &str,
) {
    let spec = parse(&format!("N\n{rest}\n1 <= N <= {most}")).unwrap();
    assert!(draw(&spec, 1, Scale::Full(Scale::MAX)).text.starts_with(&format!("{most}\n")));
    assert_eq!([legal, illegal].map(|input| spec.objection(input).is_none()), [true, false]);
}

#[test]
fn refusals() {
    let cases = [
        ("digits", "3 3\n123"),
        ("digits", "3 1\n023"),
        ("digits", "3 1\n12x"),
        ("digits", "3 01\n123"),
        ("digits", "3 1 1\n123"),
        ("digits", "3 1\n123\n4"),
        ("end-marker", "1 5\n2 5"),
        ("end-marker", "0"),
        ("end-marker", "1 5"),
        ("distinct-pairs", "1\n2\n1 1\n0"),
        ("distinct-pairs", "1\n2\n1 2\n2\n1 2\n1 2"),
        ("tree", "3\n1 2 1\n2 1 1\n1\n1 2"),
        ("counter", "1\n2 1"),
        ("among", "2\n5 6\n6 7"),
        ("commands", "1 1\n5\np 2 0"),
        ("maze", "1 3\nSES"),
        ("table", "1 3\n9 2 1"),
        ("dag", "3 3\n0 1\n1 2\n2 0"),
        ("orders", "2 1\n2 1\n3 3\n가"),
        ("orders", "2 1\n1 2\n3 1\n가"),
        ("totals", "1\n a\n1\n3\n3"),
        ("totals", "1\na b\n2\n1 5\n4"),
        ("totals", "1\na b\n2\n1 4\n4"),
        ("no-sizes", "1.001 1 L"),
        ("to-the-end", "1 3 -1"),
        ("arguments", "[[0, 0], [0]], [], [\"a\"], 0"),
        ("arguments", "[[0, 0], [0, 0]], [[1, 2, 3]], [\"a\"], 0"),
        ("arguments", "[[0, 0], [0, 0]], [], [\"a\"], 2"),
    ];
    let said = cases
        .map(|(name, input)| format!("{input:?}\n{}", example(name).objection(input).unwrap()));
    insta::assert_snapshot!(said.join("\n\n"));
}

#[test]
fn mistakes() {
    let deep = format!("{}x", "repeat 1: ".repeat(20));
    let long = format!("x\nx = 1{}", " + 1".repeat(300));
    let large = "#".repeat(64_001);
    let wordy = format!("repeat 10^6: \"{}\"", "a".repeat(60_000));
    let sources = [
        "",
        "count\n1 <= cuont <= 9",
        "N\n1 <= n <= 9",
        "N\n1 <= N <= K",
        "N\nA[N]\n1 <= N <= 9",
        "N\nrepeat n: x\n1 <= N, x <= 9",
        "N\n9 <= N <= 1",
        "N K\n1 <= K < N <= 1",
        "A[N]\nN\n1 <= A, N <= 9",
        "repeat T: x\ny\n1 <= T, x, y <= 9",
        "N\n  A[N]",
        "N\nrepeat N:\nx",
        "N\nrepeat N:\n    x\n  y",
        "N\nrepeat N x",
        "N, M",
        "N M\n1 <= N <= 9, 1 <= M <= 9",
        "N M\n1 <= N <= 9 and M > 0",
        "A[3]\ndistinct(A), sorted(A)",
        "N N",
        "N\nN <= 10⁶",
        "N\nN <= 10^40",
        "N\nN <= 1 / 0",
        "N\n|N| <= 9",
        "S\n1 <= len(S) <= 9",
        "S\nS in 'a-z'",
        "S\nS in \"a-z\"\nS <= 9",
        "S x\nS in \"a z\"\nx = 1",
        "x\nunique(x)",
        "N\nrepeat N: u v\nN = 2\ntree(N, u, v)",
        "A[10^9]\nA = 0",
        "가나 x\n\tx <= \u{1B}",
        &deep,
        &long,
        &large,
        &wordy,
        "N M\n1<=N<=100,100<=M<=200000",
        "N M\nM <= min(N-1,100)",
        "S\nS in \"a~z\"",
        "S\nS in \"0-9a–z\"",
        "S\nS in \"a-z, A-Z\"",
        "S\nS matches \"(a\"",
        "N A[N]\nA[n] = 1",
        "A[9]\nif i < j: A[i] != A[j]",
        "repeat 9: k u\nif k = 1: u[i] > u[i - 1]",
        "repeat 9: S\nS in \"ab\"\nS[i] != S[i + 1]",
        "A[9]\nA_{i} < A_{i+1}",
        "S\nS_i in \"a-z\"",
        "x k\nif k = 1: x in {1, 2}",
        "k A[9]\nif k = 1:\n    A = 0",
        "A[9]\nA[i] >= A[0]",
        "S\nS in \"0-9\"\nS[0] != \"0\"",
        "a b\na != 0 or b != 0",
        "A[9]\nA[i] < A[i + 1] for 1 <= i < 9",
        "k x\nx = 0 if k = 1",
        "k x\nif k = 1: x = 0\nelse: x = 1",
        "k A[9]\nk in A",
        "c\nc in {W, S}",
        "N S\nS matches \"[.X]{N}\"",
        "P\nprime(P)",
    ];
    insta::assert_snapshot!(
        sources.map(|source| parse(source).err().unwrap().to_string()).join("\n\n")
    );
}

#[rstest]
#[case(
    "x\n1 <= x <= 1e18\nx % 1,000,003 = 1,000,000\nx % 999,983 = 999,000",
    "input.spec:3: x % 1,000,003"
)]
#[case("A[3]\n1 <= A <= 2\ndistinct(A)", "input.spec:3: distinct(A)")]
fn a_rule_that_cannot_be_met_is_named(#[case] source: &str, #[case] rule: &str) {
    let why = parse(source)
        .map_or_else(|error| error.to_string(), |spec| spec.draw(1, SMALL).unwrap_err());
    assert!(why.contains(rule), "{why}");
}

#[test]
fn random_edits_never_panic_or_hang() {
    let sources = examples().chain([INDEXED.into()]).collect_vec();
    let parts = |source: &str| {
        source.split_inclusive([' ', '\n', '(', ')', '[', ']']).map(String::from).collect_vec()
    };
    let odd = ["-", "0 ", "^", "1e38 ", "-1e38 ", "0.5 ", "\"\" ", "* ", "/ ", "% ", "\n", "    "]
        .map(String::from);
    let rng = &mut Rng::with_seed(1);
    for _ in 0..2000 {
        let mut edited = parts(&sources[rng.usize(..sources.len())]);
        let pool = [&edited[..], &odd].concat();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..edited.len());
            edited.splice(
                start..start + rng.usize(..2),
                rng.choice(&pool).cloned().filter(|_| rng.u8(..4) > 0),
            );
        }
        if let Ok(spec) = parse(&edited.concat()) {
            for scale in [SMALL, Scale::UpTo(33)] {
                let Ok(drawn) = spec.draw(rng.u64(..), scale) else { break };
                assert_eq!(spec.objection(&drawn.text), None, "{}\n{}", drawn.text, spec.source);
            }
        }
    }
}

#[rstest]
#[case("1<=a,b<2N", "1 <= a, b < 2 * N")]
#[case("M <= (N*(N-1))/2", "M <= N * (N - 1) / 2")]
#[case("x = a-(b-c)/(2N)", "x = a - (b - c) / (2 * N)")]
#[case("-10^9 <= (-2)^k+(2^3)^2", "-10^9 <= (-2)^k + (2^3)^2")]
#[case("-(a*b) < 2e3", "-(a * b) < 2000")]
#[case("if i!=j:abs(B[i][j+1])in{0,1.50}", "if i != j: abs(B[i][j + 1]) in {0, 1.50}")]
#[case("S,T matches\"a #\"", "S, T matches \"a #\"")]
fn a_rule_is_written_as_it_is_read(#[case] typed: &str, #[case] written: &str) {
    let rule = syntax::Rule::parse(typed).unwrap();
    assert_eq!(rule.to_string(), written);
    assert!(syntax::Rule::parse(written) == Some(rule));
}
