//! The tests, as one program. They run the real `xtask`.

mod checkout;
#[cfg(target_os = "linux")]
mod judge;
mod languages;
mod manual;
mod new_problem;
mod stress;
mod test_all;
