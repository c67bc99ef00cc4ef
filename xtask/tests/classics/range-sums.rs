//! Updates and sums of ranges. The mistake: a sum is held in 32 bits.

use contest_io::{Limits, Lines, Problem, Result, Scanner};

enum Query {
    Set(usize, i64),
    Sum(usize, usize),
}

struct Input(Vec<i64>, Vec<Query>);

impl Input {
    fn sums(&self) -> impl Iterator<Item = i64> {
        let mut values = self.0.clone();
        self.1.iter().filter_map(move |query| match *query {
            Query::Set(index, value) => {
                values[index - 1] = value;
                None
            }
            Query::Sum(from, to) => Some(values[from - 1..to].iter().sum()),
        })
    }
}

impl Problem for Input {
    type Answer = Lines<i64>;

    fn read(s: &mut Scanner, _: Limits) -> Result<Self> {
        let (n, q) =
            s.line("N Q", |s| Ok((s.size("N", 1..=200_000)?, s.size("Q", 1..=200_000)?)))?;
        let values = s.line("the values", |s| s.list("a value", n, 0..=1_000_000_000))?;
        let query =
            |s: &mut Scanner| match (s.tag("a kind", &["set", "sum"])?, s.int_in("i", 1..=n)?) {
                ("set", index) => Ok(Query::Set(index, s.int_in("x", 0..=1_000_000_000)?)),
                (_, from) => Ok(Query::Sum(from, s.int_in("j", from..=n)?)),
            };
        Ok(Self(values, (0..q).map(|_| s.line("a query", query)).collect::<Result<_>>()?))
    }

    fn answer(&self) -> Result<Lines<i64>> {
        Ok(self.sums().map(|sum| i64::from(sum as i32)).collect())
    }

    fn reference_answer(&self) -> Result<Lines<i64>> {
        Ok(self.sums().collect())
    }
}

fn main() -> std::process::ExitCode {
    contest_io::main::<Input>("range-sums", "", "")
}
