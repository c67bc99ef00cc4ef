//! The tests, as one program. They run the real `contest`, in folders of their own.

mod assistant;
mod cases;
#[cfg(target_os = "linux")]
mod causes;
mod comparing;
mod confinement;
mod drafts;
mod files;
mod folder;
mod functions;
mod helpers;
#[cfg(target_os = "linux")]
mod interactive;
mod languages;
mod limits;
mod outcomes;
mod pages;
mod spec;
mod stored;
mod stress;
mod toolchains;
#[cfg(target_os = "linux")]
mod verdicts;
mod witness;
