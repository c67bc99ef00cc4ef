//! How long to wait for the right solution, if at all. A brute force must not use up the whole run.

use std::time::Duration;

use crate::shrink::tokens;
use crate::trial::is_large;

/// How long to wait for an answer, on top of four times the first one's time.
const SMALL_TIMEOUT: Duration = Duration::from_millis(300);
const LARGE_TIMEOUT: Duration = Duration::from_secs(2);
/// Once it has lost so much time on inputs above those it has answered, it gets no larger ones.
const MOST_TIME_LOST: Duration = Duration::from_millis(1200);
/// It may be slow on values and not on sizes, so one small input in so many is tried anyway.
const RETRY_ONE_IN: usize = 29;

/// The tokens of an input, and then its bytes.
type Size = (usize, usize);

pub(super) struct Timeouts {
    /// How long to wait for the first answer, and how long that took.
    first_timeout: Duration,
    first_time: Option<Duration>,
    largest_answered: Size,
    /// The larger inputs that it was too slow for, and the time lost on each.
    too_slow: Vec<(Size, Duration)>,
    /// The least of the larger inputs that it has crashed on.
    declined: Option<Size>,
}

impl Timeouts {
    pub(super) fn new(time_limit: Duration) -> Self {
        Self {
            first_timeout: (2 * time_limit).clamp(LARGE_TIMEOUT, Duration::from_secs(10)),
            first_time: None,
            largest_answered: (0, 0),
            too_slow: Vec::new(),
            declined: None,
        }
    }

    /// `None` if the answer is not worth asking for.
    pub(super) fn get(&self, input: &str) -> Option<Duration> {
        let own = size(input);
        let smaller = self.too_slow.iter().filter(|(size, _)| *size <= own);
        let is_too_slow = smaller.map(|(_, lost)| lost).sum::<Duration>() >= MOST_TIME_LOST;
        let is_skipped = if is_large(input) {
            is_too_slow || self.declined.is_some_and(|declined| declined < own)
        } else {
            is_too_slow && !fxhash::hash(input).is_multiple_of(RETRY_ONE_IN)
        };
        let timeout = self.first_time.map(|first| least_timeout(input) + 4 * first);
        (!is_skipped).then_some(timeout.unwrap_or(self.first_timeout))
    }

    pub(super) fn note_answer(&mut self, input: &str, time: Duration) {
        self.first_time.get_or_insert(time);
        self.largest_answered = self.largest_answered.max(size(input));
        self.too_slow.retain(|(size, _)| *size > self.largest_answered);
        self.declined.take_if(|size| *size <= self.largest_answered);
    }

    pub(super) fn note_crash(&mut self, input: &str) {
        let own = Some(size(input)).filter(|&own| own > self.largest_answered);
        self.declined = self.declined.into_iter().chain(own).min();
    }

    pub(super) fn note_time_out(&mut self, input: &str) {
        if size(input) > self.largest_answered {
            self.too_slow.push((size(input), least_timeout(input)));
        }
    }
}

fn least_timeout(input: &str) -> Duration {
    if is_large(input) { LARGE_TIMEOUT } else { SMALL_TIMEOUT }
}

fn size(input: &str) -> Size {
    (tokens(input), input.len())
}

#[test]
fn time_outs_keep_larger_inputs_away_until_one_is_answered() {
    let ones = |count: usize| "1 ".repeat(count);
    let asked = |timeouts: &Timeouts, counts: std::ops::Range<usize>| {
        counts.filter(|&count| timeouts.get(&ones(count)).is_some()).count()
    };
    let mut timeouts = Timeouts::new(Duration::from_secs(1));
    timeouts.note_answer(&ones(10), Duration::ZERO);
    [5, 5, 20, 20, 20].iter().for_each(|&count| timeouts.note_time_out(&ones(count)));
    assert_eq!(asked(&timeouts, 1..301), 300);
    timeouts.note_time_out(&ones(30));
    assert_eq!(asked(&timeouts, 1..30), 29);
    assert!((1..30).contains(&asked(&timeouts, 30..330)));
    timeouts.note_answer(&ones(25), Duration::ZERO);
    assert_eq!(asked(&timeouts, 1..301), 300);
    timeouts.note_time_out(&ones(5000));
    assert_eq!([asked(&timeouts, 4900..5000), asked(&timeouts, 5000..5100)], [100, 0]);
}
