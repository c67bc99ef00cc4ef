//! The tests, as one program. They run the real `xtask`, in a copy of the checkout.

mod bundle;
mod checkout;
mod input;
mod manual;
mod new_problem;
mod stress;
mod test_all;
#[path = "../../judge/tests/all/toolchains.rs"]
mod toolchains;
