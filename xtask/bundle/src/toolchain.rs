//! Running Cargo and rustc.

use std::env;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// `cargo` or `rustc`, unless the variable of that name says which.
pub(crate) fn tool(name: &str) -> Command {
    Command::new(env::var_os(name.to_uppercase()).unwrap_or_else(|| name.into()))
}

pub(crate) fn output(command: &mut Command) -> Result<String> {
    let run =
        command.output().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    Ok(String::from_utf8(run.stdout)?)
}
