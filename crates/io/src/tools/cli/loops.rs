//! Many calls in one process, for the judge.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

/// Where a job reads and writes.
pub(super) struct Streams<'a> {
    pub input: &'a mut dyn Read,
    pub out: &'a mut dyn Write,
}

/// Does one job, and returns its exit status.
type Call<'a> = &'a dyn Fn(Vec<OsString>, Streams) -> u8;

/// For each line of arguments, one call from `folder/in` to `folder/out`.
pub(super) fn serve_loop(
    folder: &Path,
    requests: &mut dyn Read,
    replies: &mut dyn Write,
    call: Call,
) -> io::Result<()> {
    writeln!(replies, "ready")?;
    replies.flush()?;
    for request in BufReader::new(requests).lines() {
        let input = &mut File::open(folder.join("in"))?;
        let out = &mut File::create(folder.join("out"))?;
        let status = call(arguments(&request?), Streams { input, out });
        writeln!(replies, "done {status}")?;
        replies.flush()?;
    }
    Ok(())
}

/// Each job is a line of arguments, an input and a NUL. So is each output, without the line. The
/// first job that fails ends the batch.
pub(super) fn serve_batch(jobs: &mut dyn Read, out: &mut dyn Write, call: Call) -> io::Result<()> {
    for job in io::read_to_string(jobs)?.split_terminator('\0') {
        let (line, input) = job.split_once('\n').unwrap_or_default();
        let mut output = Vec::new();
        if call(arguments(line), Streams { input: &mut input.as_bytes(), out: &mut output }) != 0 {
            break;
        }
        output.push(0);
        out.write_all(&output)?;
        // What the next job prints with `println!` has to come after this.
        out.flush()?;
    }
    Ok(())
}

fn arguments(line: &str) -> Vec<OsString> {
    line.split_terminator('\t').map(OsString::from).collect()
}
