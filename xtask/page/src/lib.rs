//! A problem's page becomes samples, limits and a draft of `input.spec`.

#![cfg(unix)]
#![allow(missing_docs, reason = "only the programs are stable")]

mod companion;
mod draft;
mod name;
mod page;
mod scrape;

pub use draft::{Block, Draft};
pub use page::{Page, Sample};
