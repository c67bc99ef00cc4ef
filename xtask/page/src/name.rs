//! A name for a problem's folder, in small letters, digits, and single hyphens or underscores.

use itertools::Itertools;

const LONGEST: usize = 48;

/// The problem's code in its address, or else its title, or else the numbers in its address.
pub(super) fn suggest(url: &str, title: &str) -> String {
    let after_host = url.splitn(4, '/').nth(3).unwrap_or_default();
    let path = after_host.split('?').next().unwrap_or_default();
    let path = path.split(['/', '#']).filter(|part| !part.is_empty()).collect_vec();
    let is_kind = |part| ["problem", "problems", "task", "tasks"].contains(&part);
    let name = match path[..] {
        [.., "contest" | "gym", round, "problem", index]
        | [.., "problemset", "problem", round, index]
            if url.contains("codeforces") =>
        {
            format!("cf{round}{index}")
        }
        // Every contest has a problem A.
        [.., contest, kind, index] if is_kind(kind) && index.len() <= 2 => {
            format!("{contest}-{index}")
        }
        [.., kind, code] if is_kind(kind) && !code.contains('%') => code.into(),
        _ if title.chars().all(|c| c.is_ascii() || !c.is_alphabetic()) => title.into(),
        _ => {
            let words = after_host.split(['/', '?', '#', '&', '=']);
            let numbers = words.filter(|word| word.parse::<u32>().is_ok()).join("-");
            if numbers.is_empty() { title.into() } else { numbers }
        }
    };
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let words = words.map(|word| word.split('_').filter(|part| !part.is_empty()).join("_"));
    let name = words.filter(|word| !word.is_empty()).join("-").to_lowercase();
    let name = name[..name.len().min(LONGEST)].trim_end_matches(['-', '_']);
    if name.is_empty() { "problem".into() } else { name.into() }
}

#[cfg(test)]
#[rstest::rstest]
#[case("https://atcoder.jp/contests/abc300/tasks/abc300_a?lang=en", "A - Choice", "abc300_a")]
#[case("https://www.acmicpc.net/problem/4386", "별자리", "4386")]
#[case("https://www.acmicpc.net/contest/problem/963/2", "B번 - 별자리", "963-2")]
#[case("https://codeforces.com/contest/1850/problem/A", "A. Sum", "cf1850a")]
#[case("https://codeforces.com/problemset/problem/954/G", "G. Walls", "cf954g")]
#[case("https://vjudge.net/contest/480#problem/A", "A - Sum", "480-a")]
#[case("https://acm.timus.ru/problem.aspx?space=1&num=1000", "1000. A+B", "1000-a-b")]
#[case("", "../../Two__Sums!", "two_sums")]
#[case("", "별자리", "problem")]
fn names_are_short_and_plain(#[case] url: &str, #[case] title: &str, #[case] name: &str) {
    assert_eq!(suggest(url, title), name);
}
