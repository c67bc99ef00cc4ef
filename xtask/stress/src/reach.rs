//! How large an input the right solution can answer. A brute force must not use up the whole run.

use std::time::Duration;

use super::tokens;

/// An input of so many bytes may be beyond a brute force, and still shows a crash or a time-out.
const LARGE_BYTES: usize = 4000;
/// How long to wait for an answer, on top of four times the first one's time.
const SMALL_PATIENCE: Duration = Duration::from_millis(300);
const LARGE_PATIENCE: Duration = Duration::from_secs(2);
/// Once it has lost so much time on inputs above those it has answered, it gets no larger ones.
const MOST_TIME_LOST: Duration = Duration::from_millis(1200);
/// It may have stalled on values and not on sizes, so one small input in so many is tried anyway.
const RETRY_ONE_IN: usize = 29;

/// The tokens of an input, and then its bytes.
type Extent = (usize, usize);

pub(super) struct Reach {
    /// How long to wait for the first answer, and how long that took.
    first_patience: Duration,
    usual_time: Option<Duration>,
    largest_answered: Extent,
    /// The larger inputs that it was too slow for, and the time lost on each.
    stalls: Vec<(Extent, Duration)>,
    /// The least of the larger inputs that it has crashed on.
    declined: Option<Extent>,
}

impl Reach {
    pub(super) fn new(time_limit: Duration) -> Self {
        let first_patience = (2 * time_limit).clamp(LARGE_PATIENCE, Duration::from_secs(10));
        Self {
            first_patience,
            usual_time: None,
            largest_answered: (0, 0),
            stalls: Vec::new(),
            declined: None,
        }
    }

    /// How long to wait for the answer to `input`, unless it is not worth asking for.
    pub(super) fn patience(&self, input: &str) -> Option<Duration> {
        let own = extent(input);
        let stalls = self.stalls.iter().filter(|(extent, _)| *extent <= own);
        let is_beyond = stalls.map(|(_, lost)| lost).sum::<Duration>() >= MOST_TIME_LOST;
        if is_large(input) && self.declined.is_some_and(|declined| declined < own) {
            return None;
        }
        let is_retry = !is_large(input) && fxhash::hash(input).is_multiple_of(RETRY_ONE_IN);
        let patience = self.usual_time.map(|usual| least_patience(input) + 4 * usual);
        (!is_beyond || is_retry).then_some(patience.unwrap_or(self.first_patience))
    }

    pub(super) fn note_answer(&mut self, input: &str, time: Duration) {
        self.usual_time.get_or_insert(time);
        self.largest_answered = self.largest_answered.max(extent(input));
        self.stalls.retain(|(extent, _)| *extent > self.largest_answered);
        self.declined.take_if(|extent| *extent <= self.largest_answered);
    }

    pub(super) fn note_crash(&mut self, input: &str) {
        let own = Some(extent(input)).filter(|&own| own > self.largest_answered);
        self.declined = self.declined.into_iter().chain(own).min();
    }

    pub(super) fn note_stall(&mut self, input: &str) {
        if extent(input) > self.largest_answered {
            self.stalls.push((extent(input), least_patience(input)));
        }
    }
}

pub(super) fn is_large(input: &str) -> bool {
    input.len() >= LARGE_BYTES
}

fn least_patience(input: &str) -> Duration {
    if is_large(input) { LARGE_PATIENCE } else { SMALL_PATIENCE }
}

fn extent(input: &str) -> Extent {
    (tokens(input), input.len())
}

#[test]
fn stalls_keep_larger_inputs_away_until_one_is_answered() {
    let ones = |count: usize| "1 ".repeat(count);
    let asked = |reach: &Reach, counts: std::ops::Range<usize>| {
        counts.filter(|&count| reach.patience(&ones(count)).is_some()).count()
    };
    let mut reach = Reach::new(Duration::from_secs(1));
    reach.note_answer(&ones(10), Duration::ZERO);
    [5, 5, 20, 20, 20].iter().for_each(|&count| reach.note_stall(&ones(count)));
    assert_eq!(asked(&reach, 1..301), 300);
    reach.note_stall(&ones(30));
    assert_eq!(asked(&reach, 1..30), 29);
    assert!((1..30).contains(&asked(&reach, 30..330)));
    reach.note_answer(&ones(25), Duration::ZERO);
    assert_eq!(asked(&reach, 1..301), 300);
    reach.note_stall(&ones(5000));
    assert_eq!([asked(&reach, 4900..5000), asked(&reach, 5000..5100)], [100, 0]);
}
