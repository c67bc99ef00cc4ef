//! How slow a solution that has passed is. The site's worst input may be worse than any drawn here.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use contest_io::draw::Drawn;

use crate::shrink::tokens;

/// Below this, starting the process takes most of the time.
const NOTICEABLE: Duration = Duration::from_millis(100);
const MANY_TIMES: f64 = 5.0;

/// The CPU time of a fresh process on an input.
type Timer<'a> = &'a dyn Fn(&str) -> Result<Duration>;

/// For each power of two, the input of about that size that took longest.
#[derive(Default)]
pub(crate) struct Slowest(BTreeMap<u32, Timed>);

struct Timed {
    input: String,
    size: i128,
    time: Duration,
}

impl Slowest {
    pub(crate) fn note(&mut self, input: &Drawn, time: Duration) {
        let size = input.size.unwrap_or_else(|| tokens(&input.text) as i128).max(1);
        if self.0.get(&size.ilog2()).is_none_or(|slowest| slowest.time < time) {
            self.0.insert(size.ilog2(), Timed { input: input.text.clone(), size, time });
        }
    }

    /// A sentence, if the solution is many times slower than the right one.
    pub(crate) fn remark(&self, own: Timer, right: Timer) -> Result<Option<String>> {
        let slowest = self.0.values().max_by_key(|timed| timed.time);
        let Some(top) = slowest.filter(|top| top.time >= NOTICEABLE) else { return Ok(None) };
        let time = own(&top.input)?;
        let ratio = time.div_duration_f64(right(&top.input)?.max(Duration::from_millis(1)));
        if time < NOTICEABLE || ratio < MANY_TIMES {
            return Ok(None);
        }
        let (size, seconds) = (top.size, time.as_secs_f64());
        let growth = self.exponent(top, time, own)?;
        let growth = growth.map(|power| format!(", and its time grows about as size^{power:.1}"));
        Ok(Some(format!(
            "at size {size} the solution takes {seconds:.2} s, {ratio:.0} times as long as the right one{}",
            growth.unwrap_or_default()
        )))
    }

    /// From an input of half the size or less, and the smallest for the cost of starting.
    fn exponent(&self, top: &Timed, time: Duration, own: Timer) -> Result<Option<f64>> {
        let mut smaller = self.0.values().filter(|timed| timed.size <= top.size / 2);
        let Some((least, middle)) = smaller.next().zip(smaller.next_back()) else {
            return Ok(None);
        };
        let start = own(&least.input)?;
        let [work, less_work] = [time, own(&middle.input)?].map(|time| time.saturating_sub(start));
        let power = work.div_duration_f64(less_work).log(top.size as f64 / middle.size as f64);
        Ok(Some(power).filter(|power| power.is_finite() && *power > 0.0))
    }
}

#[test]
fn a_quadratic_solution_is_told_so_and_a_quick_one_is_not() {
    let size = |input: &str| tokens(input) as u64;
    let quadratic = |input: &str| Ok(Duration::from_micros(20_000 + size(input).pow(2)));
    let linear = |input: &str| Ok(Duration::from_micros(20_000 + size(input)));
    let mut slowest = Slowest::default();
    for input in [1, 100, 400, 1000].map(|count| "1 ".repeat(count)) {
        slowest.note(&input.clone().into(), quadratic(&input).unwrap());
    }
    assert_eq!(
        slowest.remark(&quadratic, &linear).unwrap().unwrap(),
        "at size 1000 the solution takes 1.02 s, 49 times as long as the right one, and its time grows about as size^2.0"
    );
    assert_eq!(slowest.remark(&quadratic, &quadratic).unwrap(), None);
}
