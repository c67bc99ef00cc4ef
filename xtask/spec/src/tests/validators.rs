//! A validator for each of the example specs. They share no code with `draw` or `read`.

use std::ops::RangeBounds;

use itertools::Itertools;

/// Panics unless `text` is an input of the example called `name`.
pub(super) fn validate(name: &str, text: &str) {
    let input = &mut Input(text.lines().peekable());
    match name {
        "digits" => {
            let [n, k] = input.fixed(1..=500_000);
            assert!(k < n && !input.word(n..=n, |c| c.is_ascii_digit()).starts_with('0'));
        }
        "end-marker" => {
            let lists = std::iter::from_fn(|| Some(input.any(0..=1_000_000_000)));
            let lists = lists.take_while(|list| list != &[0]).collect_vec();
            assert!((1..=10).contains(&lists.len()));
            assert!(lists.iter().all(|list| list[0] == list.len() as i64 - 1));
        }
        "distinct-pairs" => {
            for _ in 0..input.one(1..=100) {
                let n = input.one(2..=500);
                assert!(input.list(n, 1..=n).iter().all_unique());
                let pairs = (0..input.one(0..=25_000)).map(|_| input.fixed(1..=n)).collect_vec();
                assert!(pairs.iter().all(|[a, b]| a < b) && pairs.iter().all_unique());
            }
        }
        "tree" => {
            let n = input.one(2..=100_000);
            let edges = (1..n).map(|_| input.fixed(1..=1_000_000)).map(|[a, b, _]| [a, b]);
            assert!(is_connected(n, &edges.collect_vec()));
            for _ in 0..input.one(1..=100_000) {
                assert!(input.list(2, 1..=n).iter().all_unique());
            }
        }
        "letters" => {
            let [rows, columns] = input.fixed(1..=20);
            for _ in 0..rows {
                input.word(columns..=columns, |c| c.is_ascii_uppercase());
            }
        }
        "counter" => {
            for turn in 1..=input.one(1..=1000) {
                let line = input.list(21, 1..=3000);
                assert!(line[0] == turn && line[1..].iter().all_unique());
            }
        }
        "among" => {
            let n = input.one(1..=500_000);
            let [a, b] = [(); 2].map(|()| input.list(n, 0..=1_000_000));
            assert!(a.iter().all_unique() && a.iter().sorted().eq(b.iter().sorted()));
        }
        "commands" => {
            let [n, m] = input.fixed(1..=500_000);
            input.one(1..=100_000);
            for turn in 1..n {
                let [_, boss] = input.fixed(1..=100_000);
                assert!(boss <= turn);
            }
            for _ in 0..m {
                let (command, rest) = input.line().split_once(' ').unwrap();
                let a = match (command, &numbers(rest)[..]) {
                    ("p", &[a, -10_000..=10_000]) | ("u", &[a]) => a,
                    _ => panic!("no command: {command} {rest}"),
                };
                assert!((1..=n).contains(&a));
            }
        }
        "sums" => {
            let mut total = 0;
            for _ in 0..input.one(1..=100) {
                let [n, m] = input.fixed(2..=200_000);
                input.list(n, -1_000_000_000..=1_000_000_000);
                let edges = (0..m).map(|_| input.fixed(1..)).collect_vec();
                assert!(edges.iter().all(|&[u, v, w]| u < v && w <= 1000));
                assert!(is_connected(n, &edges.iter().map(|&[u, v, _]| [u, v]).collect_vec()));
                total += n;
            }
            assert!(total <= 200_000);
        }
        "maze" => {
            let [n, m] = input.fixed(1..=1000);
            let cells = (0..n).map(|_| input.word(m..=m, |c| ".#SE".contains(c))).join("");
            assert_eq!(['S', 'E'].map(|mark| cells.matches(mark).count()), [1, 1]);
        }
        "table" => {
            let [n, m] = input.fixed(1..=1000);
            let cells = (0..n).flat_map(|_| input.list(m, ..)).collect_vec();
            let counts = cells.iter().counts();
            assert!(cells.iter().all(|cell| [0, 1, 2, 9].contains(cell)) && n * m <= 250_000);
            assert!(counts[&9] == 1 && counts[&2] <= 10 && cells.ends_with(&[0]));
        }
        "dag" => {
            let [n @ 1..=1000, m] = input.fixed(0..=100_000) else { panic!("N is out of range") };
            let mut edges = (0..m).map(|_| input.fixed(0..n)).collect_vec();
            assert!(edges.iter().all_unique());
            // Taking away the edges out of sources leaves only what hangs on a cycle.
            for _ in 0..n {
                let entered = edges.iter().map(|&[_, to]| to).counts();
                edges.retain(|[from, _]| entered.contains_key(from));
            }
            assert!(edges.is_empty());
        }
        "orders" => {
            let [n, k] = input.fixed(1..=100_000);
            let [a, b] = [100_000, 200_000].map(|most| input.list(n, -100_000..=most));
            assert!(n % 2 == 0 && k <= 500 && a.is_sorted_by(|a, b| a < b));
            assert!(a.iter().zip(&b).all(|(a, b)| a <= b));
            let words = (0..k).map(|_| input.word(1..=5, |c| ('가'..='힣').contains(&c)));
            assert!(words.is_sorted_by(|a, b| a < b));
        }
        "totals" => {
            for _ in 0..input.one(1..=10_000) {
                let text = input.word(1..=100_000, |c| "ab ".contains(c));
                assert_eq!(text, text.trim());
            }
            let n = input.one(1..=100_000);
            let values = input.list(n, 0..=100);
            assert_eq!(values.iter().sum::<i64>(), 3 * n);
            input.one(*values.iter().max().unwrap()..=100);
        }
        "no-sizes" => {
            let (x, y, turn) = input.line().split(' ').collect_tuple().unwrap();
            assert_eq!(x.split_once('.').unwrap().1.len(), 2);
            assert!((-0.5..=99.99).contains(&x.parse::<f64>().unwrap()));
            assert!(
                (1..=10u128.pow(30)).contains(&y.parse().unwrap()) && ["L", "R"].contains(&turn)
            );
        }
        "to-the-end" => {
            assert!((1..=1000).contains(&text.lines().count()));
            while input.0.peek().is_some() {
                let mut row = input.any(..);
                assert!(row.pop() == Some(-1) && row.len() <= 100);
                assert!(row.iter().all(|value| (1..=row.len() as i64).contains(value)));
            }
        }
        "arguments function" => {
            type Arguments = (Vec<Vec<u8>>, Vec<(usize, usize, String)>, Vec<String>, usize);
            let (board, roads, words, limit): Arguments =
                serde_json::from_str(&format!("[{}]", input.line())).unwrap();
            let n = board.len();
            let is_word = |word: &String| {
                (1..=9).contains(&word.len()) && word.chars().all(|c| "abc ".contains(c))
            };
            assert!((2..=300).contains(&n) && board[0][0] == 0 && roads.len() <= 1000);
            assert!(board.iter().all(|row| row.len() == n && row.iter().all(|&cell| cell <= 1)));
            for (from, to, name) in &roads {
                assert!(from != to && [from, to].iter().all(|end| (1..=n).contains(end)));
                assert!(is_word(name));
            }
            assert!((limit.max(1)..=50).contains(&words.len()) && words.iter().all(is_word));
        }
        _ => panic!("`{name}` needs a validator"),
    }
    assert_eq!(input.0.next(), None);
}

/// Each method reads one line.
struct Input<'a>(std::iter::Peekable<std::str::Lines<'a>>);

impl<'a> Input<'a> {
    fn line(&mut self) -> &'a str {
        self.0.next().unwrap()
    }

    fn word(&mut self, length: impl RangeBounds<i64>, is_letter: fn(char) -> bool) -> &'a str {
        let word = self.line();
        assert!(length.contains(&(word.chars().count() as i64)) && word.chars().all(is_letter));
        word
    }

    fn any(&mut self, range: impl RangeBounds<i64>) -> Vec<i64> {
        let values = numbers(self.line());
        assert!(values.iter().all(|value| range.contains(value)), "{values:?}");
        values
    }

    fn list(&mut self, count: i64, range: impl RangeBounds<i64>) -> Vec<i64> {
        let values = self.any(range);
        assert_eq!(values.len() as i64, count);
        values
    }

    fn fixed<const COUNT: usize>(&mut self, range: impl RangeBounds<i64>) -> [i64; COUNT] {
        self.any(range).try_into().unwrap()
    }

    fn one(&mut self, range: impl RangeBounds<i64>) -> i64 {
        self.list(1, range)[0]
    }
}

fn numbers(line: &str) -> Vec<i64> {
    line.split(' ').map(|word| word.parse().unwrap()).collect()
}

/// Whether the edges join the vertices 1 to `n`, and no others.
fn is_connected(n: i64, edges: &[[i64; 2]]) -> bool {
    let mut parts = (1..=n).collect_vec();
    for edge in edges {
        let [old, new] = edge.map(|end| parts[end as usize - 1]);
        parts.iter_mut().filter(|part| **part == old).for_each(|part| *part = new);
    }
    parts.iter().all_equal()
}
