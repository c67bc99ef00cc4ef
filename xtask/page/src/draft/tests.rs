//! What is drafted from pages and samples.

use contest_io::draw::Scale;
use contest_spec::Spec;
use fastrand::Rng;
use itertools::Itertools;
use rstest::rstest;

use super::*;

fn drafted(statement: &str, samples: &[&str], parameters: &[&str]) -> Option<Draft> {
    let sample = |&input: &&str| Sample { input: input.into(), output: "0".into() };
    Draft::new(&Page {
        statement: statement.into(),
        samples: samples.iter().map(sample).collect(),
        parameters: parameters.iter().map(|&name| name.into()).collect(),
        is_copied: true,
        ..Page::default()
    })
}

fn shown(statement: &str, samples: &[&str], parameters: &[&str]) -> String {
    let Some(draft) = drafted(statement, samples, parameters) else { return "none\n".into() };
    // Each line from the samples can be dropped or widened by itself.
    let text = draft.spec();
    let lines =
        text.lines().filter_map(|line| Some((line, line.split_once("  # from the samples")?.1)));
    let lines = lines.filter(|(_, rest)| !rest.contains("always kept"));
    let wider = lines.map(|(line, rest)| text.replace(line, rest.trim_start_matches("; perhaps ")));
    for text in wider.chain([text.clone()]) {
        let spec = Spec::parse("input.spec", &text, !parameters.is_empty()).unwrap();
        assert!(samples.iter().all(|sample| spec.objection_to_case(sample).is_none()), "{text}");
    }
    let block = draft.rust(|name| name == "fn").filter(|_| parameters.is_empty());
    let below_guess = block.iter().flat_map(|block| &block.lines[1..]);
    let block = below_guess.map(|line| format!("rust: {line}\n"));
    draft.spec().replace(&format!("{GUESS}\n"), "") + &block.collect::<String>()
}

/// Each has a title and perhaps parameters, a statement, and samples that `--` begins.
#[test]
fn pages() {
    let pages = include_str!("tests/pages.txt").split("## ").skip(1).map(|page| {
        let (title, page) = page.split_once('\n').unwrap();
        let parameters =
            title.split(['(', ')']).nth(1).into_iter().flat_map(|list| list.split(", "));
        let parameters = parameters.collect_vec();
        let parts = page.split("--\n").collect_vec();
        format!("## {title}\n{}", shown(parts[0], &parts[1..], &parameters))
    });
    insta::assert_snapshot!(pages.format("\n"));
}

#[rstest]
#[case("(1 ≤ N ≤ 1,000)", "1 <= N <= 1000")]
#[case(r"$1\leq N\leq 5\,000$", "1 <= N <= 5000")]
#[case("(2 ≤ N ≤ 2×10^5)", "2 <= N <= 2 * 10^5")]
#[case("(0 ≤ |N| ≤ 70)", "0 <= abs(N) <= 70")]
#[case("N (≤ 80)은 자연수이다.", "1 <= N <= 80")]
#[case("N은 2 이상 10만 이하이다.", "2 <= N <= 100000")]
#[case("N은 90보다 작거나 같은 자연수이다.", "1 <= N <= 90")]
#[case("이 수는 500을 넘지 않는 음이 아닌 정수이다.", "0 <= N <= 500")]
#[case("N은 3보다 작지 않고 1만 5천 이하이다.", "3 <= N <= 15000")]
#[case("N is not less than 5, and at most 25.", "5 <= N <= 25")]
#[case("N은 1 이상 2.5만 이하이다.", "1 <= N <= 25000")]
#[case("N은 1 이상 1억 2천 3백만 이하이다.", "1 <= N <= 123000000")]
#[case("N is between 3 and 40.", "3 <= N <= 40")]
#[case("N is a positive integer, at most 64.", "1 <= N <= 64")]
#[case("(1 ≤ N ≤ 106)", "1 <= N <= 10^6 # from the page, whose 106 is read as 10^6")]
fn the_forms_of_a_limit(#[case] words: &str, #[case] rule: &str) {
    let spec = shown(&format!("입력\n첫째 줄에 N이 주어진다. {words}"), &["7\n", "12\n"], &[]);
    assert!(spec.split_whitespace().join(" ").contains(&format!("N {rule} ")), "{spec}");
}

#[rstest]
#[case::meaning("N은 상자의 수를 의미한다.", true)]
#[case::permission("같은 수가 여러 번 있을 수 있다.", true)]
#[case::kept_promise("All the values are distinct.", true)]
#[case::limit("It is guaranteed that N does not exceed 50.", true)]
#[case::broken_limit("N은 2 이하이다.", false)]
#[case::broken_promise("The values are given in increasing order.", false)]
#[case::unknown_name("1 ≤ K ≤ 5", false)]
#[case::lost_name("1 ≤ ≤ 5", false)]
#[case::promise("답이 항상 존재하는 입력만 주어진다.", false)]
#[case::promise_beside_a_limit("N은 50 이하의 소수이다.", false)]
#[case::promise_after_a_limit("N은 50 이하이며, 수열은 팰린드롬을 이룬다.", false)]
#[case::limit_after_an_example("예를 들어 3이다. (1 ≤ K ≤ 5)", false)]
#[case::promise_for_each("For every i, there is at least one 4.", false)]
#[case::promise_in_the_output("\n출력\n답은 항상 하나 존재한다.", false)]
#[case::promise_in_the_story("A conforms to the format described in the statement.", false)]
#[case::promise_of_digits("A is in base-7 representation.", false)]
#[case::promise_of_none("A is given in decimal digits, none of which is 0.", false)]
#[case::sum_as_a_sign("∑A_i ≤ 10", false)]
#[case::unknown_sign("∏A ≤ 900", false)]
#[case::factorial("N ≤ 9!", false)]
#[case::value_beside_a_range("A는 -1 또는 자연수이다.", false)]
#[case::more_letters("문자는 소문자와 밑줄이다.", false)]
#[case::unknown_words("The graph is planar.", false)]
fn a_sentence_is_understood_or_listed(#[case] sentence: &str, #[case] is_understood: bool) {
    let page =
        format!("입력\n첫째 줄에 N(N ≤ 90)이, 둘째 줄에 N개의 수 A(A ≤ 90)가 주어진다. {sentence}");
    let draft = drafted(&page, &["3\n9 4 7\n"], &[]).unwrap();
    let listed = sentence.lines().last().filter(|_| !is_understood);
    assert_eq!(draft.not_understood, Vec::from_iter(listed));
}

/// The number of values on each line of an input, given its first line.
type Widths = fn(&[usize]) -> Vec<usize>;

/// The samples are made from a known layout, which then judges what the draft draws.
#[rstest]
#[case::list(1, |first: &[usize]| vec![1, first[0]])]
#[case::column(1, |first: &[usize]| vec![1; first[0] + 1])]
#[case::two_lists(2, |first: &[usize]| vec![2, first[0], first[1]])]
#[case::table(2, |first: &[usize]| [vec![2], vec![first[1]; first[0]]].concat())]
#[case::triples(2, |first: &[usize]| [vec![2], vec![3; first[1]]].concat())]
#[case::list_and_pairs(2, |first: &[usize]| [vec![2, first[0]], vec![2; first[1]]].concat())]
fn any_samples_of_a_layout_give_a_draft_that_draws_it(
    #[case] counts: usize,
    #[case] widths: Widths,
) {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..3 {
        // No two counts are equal, so no other layout fits by chance.
        let mut sizes = (4..13).collect_vec();
        rng.shuffle(&mut sizes);
        let samples = sizes.chunks(counts).take(3).map(|first| {
            let line = |&width| (0..width).map(|_| rng.u8(20..100)).join(" ");
            format!(
                "{}\n{}\n",
                first.iter().join(" "),
                widths(first)[1..].iter().map(line).join("\n")
            )
        });
        let samples = samples.collect_vec();
        let draft = drafted("", &samples.iter().map(String::as_str).collect_vec(), &[]).unwrap();
        let spec = Spec::parse("input.spec", &draft.spec(), false).unwrap();
        let inputs =
            (0..20).map(|seed| spec.draw(seed, Scale::UpTo(12)).unwrap().text).collect_vec();
        for input in &inputs {
            let lines =
                input.lines().map(|line| line.split_whitespace().collect_vec()).collect_vec();
            let first = lines[0].iter().map(|count| count.parse().unwrap()).collect_vec();
            let found = lines.iter().map(Vec::len).collect_vec();
            assert_eq!(found, widths(&first), "{input}\n{}", draft.spec());
        }
        let first_lines = inputs.iter().map(|input| input.lines().next());
        assert!(first_lines.unique().count() > 2, "{}", draft.spec());
    }
}

#[test]
fn odd_samples_give_a_draft_that_accepts_them_or_none() {
    let mut rng = Rng::with_seed(1);
    let tokens = ["0", "1", "2", "3", "-1", "007", "1.50", "a", "#", "\"", "\\", "가", "1e9", "-"];
    let large = ["9223372036854775807", "-9223372036854775808", "2147483647"];
    let tokens = [&tokens[..], &large].concat();
    let mut drafts = 0;
    for _ in 0..60 {
        let sample = |rng: &mut Rng| {
            let line = |rng: &mut Rng| {
                (0..rng.usize(..4)).map(|_| rng.choice(&tokens).unwrap()).join(" ") + "\n"
            };
            (0..rng.usize(..5)).map(|_| line(rng)).collect::<String>()
        };
        let samples = (0..rng.usize(1..3)).map(|_| sample(&mut rng)).collect_vec();
        let draft = shown("", &samples.iter().map(String::as_str).collect_vec(), &[]);
        drafts += usize::from(draft != "none\n");
    }
    assert!(drafts >= 10, "{drafts}");
}

#[test]
fn a_large_sample_counts_too() {
    let large = format!("10000\n{}\n", "7 ".repeat(10_000));
    let spec = shown("", &["2\n1 5\n", &large], &[]);
    assert!(spec.contains("A[N]") && spec.contains("2 <= N <= 10000 "), "{spec}");
}

#[test]
fn an_answer_for_each_line_makes_the_lines_tests() {
    let sample = Sample { input: "3\n5 1\n8 2\n7 7\n".into(), output: "6\n10\n14\n".into() };
    let draft = Draft::new(&Page { samples: vec![sample], ..Page::default() }).unwrap();
    assert_eq!(draft.rust(|_| false).unwrap().lines[1..], ["tests;", "a: i64, b: i64;"]);
}
