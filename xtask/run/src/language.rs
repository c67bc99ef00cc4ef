//! A source file becomes a program, by the rules in `languages.toml`.

mod build;
mod cache;
mod diagnosis;
mod drivers;
mod files;
mod function;
mod origin;
mod program;
mod table;

pub use build::{Built, Source};
pub use diagnosis::Diagnosis;
pub use files::Files;
pub use function::Function;
pub use program::Program;
pub use table::{Language, Languages};
