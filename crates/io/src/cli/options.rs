//! The flags.

use std::path::PathBuf;

use lexopt::prelude::*;

use crate::Limits;

pub(super) const HELP: &str = "\
Arguments:
  [FILE]  The input; standard input if it is missing or `-`

Options:
      --reference         Answer with the plain solver
      --strict            Also refuse what is outside the judge's limits and guarantees
      --explain[=FORMAT]  Show why the answer is what it is: text (the default), svg or json
  -h, --help              Print this help
  -V, --version           Print the version

For `cargo xtask`, and free to change:
      --generate SHAPE    Print an input of that shape; `--generate list` names the shapes
      --cases COUNT       Print small inputs of mixed shapes, with their answers
      --smaller           Print the inputs one step smaller than FILE, with their answers
      --similar COUNT     Print random variations of FILE, with their answers
      --size N            The size for --generate, and the largest for --cases
      --seed N            The seed for the random choices

Exit status: 0 success, 1 bad input, 2 a wrong call or a job that could not be done";

#[derive(Clone, Copy)]
pub(super) enum Format {
    Text,
    Svg,
    Json,
}

pub(super) enum Job {
    Help,
    Version,
    Answer,
    Explain(Format),
    Generate(String),
    Cases(usize),
    Smaller,
    Similar(usize),
}

pub(super) struct Options {
    pub job: Job,
    pub file: Option<PathBuf>,
    pub reference: bool,
    pub limits: Limits,
    pub size: Option<usize>,
    pub seed: u64,
}

impl Options {
    pub(super) fn from_env() -> Result<Self, lexopt::Error> {
        let mut options = Self {
            job: Job::Answer,
            file: None,
            reference: false,
            limits: Limits::Relaxed,
            size: None,
            seed: 1,
        };
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Short('h') | Long("help") => return Ok(Self { job: Job::Help, ..options }),
                Short('V') | Long("version") => return Ok(Self { job: Job::Version, ..options }),
                Long("reference") => options.reference = true,
                Long("strict") => options.limits = Limits::Judge,
                Long("explain") => options.job = Job::Explain(format(&mut parser)?),
                Long("generate") => options.job = Job::Generate(parser.value()?.string()?),
                Long("cases") => options.job = Job::Cases(parser.value()?.parse()?),
                Long("smaller") => options.job = Job::Smaller,
                Long("similar") => options.job = Job::Similar(parser.value()?.parse()?),
                Long("size") => options.size = Some(parser.value()?.parse()?),
                Long("seed") => options.seed = parser.value()?.parse()?,
                Value(file) if options.file.is_none() => options.file = Some(file.into()),
                _ => return Err(argument.unexpected()),
            }
        }
        if let (Job::Explain(_), Some(file)) = (&options.job, &options.file)
            && let Some(name @ ("text" | "svg" | "json")) = file.to_str()
            && !file.exists()
        {
            return Err(format!("write `--explain={name}`, with the equals sign").into());
        }
        options.file.take_if(|file| file.as_os_str() == "-");
        Ok(options)
    }
}

fn format(parser: &mut lexopt::Parser) -> Result<Format, lexopt::Error> {
    let Some(name) = parser.optional_value() else { return Ok(Format::Text) };
    match name.to_str() {
        Some("text") => Ok(Format::Text),
        Some("svg") => Ok(Format::Svg),
        Some("json") => Ok(Format::Json),
        _ => Err(format!("--explain takes text, svg or json, not {name:?}").into()),
    }
}
