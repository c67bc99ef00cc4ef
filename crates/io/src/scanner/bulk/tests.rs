//! The vector code must agree with the portable code, on clean text and on text with one fault.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn fault() -> impl Strategy<Value = Option<(prop::sample::Index, u8)>> {
    prop::option::of((
        any::<prop::sample::Index>(),
        prop::sample::select(b"09-\n\r/:,x\0\xb0".as_slice()),
    ))
}

fn damaged(text: String, fault: Option<(prop::sample::Index, u8)>) -> Vec<u8> {
    let mut text = text.into_bytes();
    if let Some((index, byte)) = fault {
        *index.get_mut(&mut text) = byte;
    }
    text
}

fn lines_agree<const K: usize>(
    values: &[u32],
    end: &str,
    fault: Option<(prop::sample::Index, u8)>,
    room: usize,
) {
    let text =
        values.chunks(K).map(|line| format!("{end}{}", line.iter().join(" "))).join("") + end;
    let (text, ranges) = (damaged(text, fault), [(); K].map(|()| 1..=120_000_000));
    let (mut fast, mut plain) = (vec![[0; K]; room], vec![[0; K]; room]);
    let run = lines(&text, &ranges, &mut fast);
    let plain_run = portable::lines(&text, &ranges, &mut plain);
    assert_eq!(run, plain_run);
    assert_eq!(fast[..run.items], plain[..run.items]);
    let words = text[..run.bytes].split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let parsed = words.map(|word| str::from_utf8(word).unwrap().parse::<u32>().unwrap());
    assert_eq!(fast[..run.items].as_flattened(), parsed.collect_vec());
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn digits_agree(
        values in prop::collection::vec(prop_oneof![200 => -3..=7i8, 1 => -12..=12i8], 1..200),
        fault in fault(),
        room in 0..220usize,
    ) {
        let text = damaged(values.iter().map(|value| format!(" {value}")).join("") + "\n   ", fault);
        let (mut fast, mut plain) = (vec![0; room], vec![0; room]);
        let run = digits(&text, &(-3..=7), &mut fast);
        assert_eq!(run, portable::digits(&text, &(-3..=7), &mut plain));
        assert_eq!(fast[..run.items], plain[..run.items]);
        let words = str::from_utf8(&text[..run.bytes]).unwrap().split_whitespace();
        assert_eq!(fast[..run.items], words.map(|word| word.parse::<i8>().unwrap()).collect_vec());
    }

    #[test]
    fn lines_of_every_width_agree(
        values in prop::collection::vec(
            prop_oneof![100 => (1..9_999_999u32, 0..23u32).prop_map(|(value, shift)| 1 + (value >> shift)), 1 => 0..200_000_000u32, 1 => Just(0)],
            1..150,
        ),
        end in prop::sample::select(["\n", "\r\n"].as_slice()),
        fault in fault(),
        room in 0..150usize,
    ) {
        for agree in [lines_agree::<1>, lines_agree::<2>, lines_agree::<3>, lines_agree::<4>, lines_agree::<5>] {
            agree(&values, end, fault, room);
        }
    }
}

/// Agreement would be empty if the vector code never took anything.
#[cfg(target_arch = "x86_64")]
#[test]
fn the_vector_code_takes_clean_text() {
    use std::io::Write;

    let Some(run) = avx2::digits(" 0 -1".repeat(100).as_bytes(), &(-1..=0), &mut [0; 200]) else {
        assert!(!is_x86_feature_detected!("avx2"));
        // Unlike `eprintln!`, this is shown for a test that passes.
        return writeln!(std::io::stderr(), "skipped: the vector code needs AVX2").unwrap();
    };
    assert!(run.items > 170);
    for end in ["\n", "\r\n"] {
        let line = format!("{end}12 3456 7654321");
        let first = Run { bytes: line.len(), items: 1 };
        let ranges = [(); 3].map(|()| 0..=u32::MAX);
        let run = avx2::lines(line.repeat(100).as_bytes(), &ranges, &mut [[0; 3]; 100], first);
        assert!(run.unwrap().items > 90);
    }
}
